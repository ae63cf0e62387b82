import { fail } from "./core.js";
import { readHtml, requestPage } from "./html.js";

/**
 * Runs a job in a task of its own, as the browser takes any frame that a call's task loads for the call's answer.
 * @template T
 * @param {() => Promise<T>} job
 * @returns {Promise<T>}
 */
export function inOwnTask(job) {
  const name = `webmcp ${Math.random()}`;
  // Timers, promises and message ports all carry the call along.
  const [sender, receiver] = [new BroadcastChannel(name), new BroadcastChannel(name)];
  return new Promise((resolve) => {
    receiver.onmessage = () => {
      sender.close();
      receiver.close();
      resolve(job());
    };
    sender.postMessage(null);
  });
}

/**
 * Runs a page of the site out of sight. It is written into the frame, as many sites refuse to load in one.
 * @param {Call} call
 * @param {Destination} destination
 */
export async function hiddenFrame(call, { address, body }) {
  const visit = { ...call };
  await requestPage(visit, address, { credentials: "include", ...(body && { method: "POST", body }) });
  await readHtml(visit);
  if (!visit.response.headers.get("Content-Type")?.includes("text/html")) fail(`${address} is not a page.`);
  const frame = document.createElement("iframe");
  // It takes no focus, offers no tools, opens no window or dialog, and is as wide on a phone as anywhere.
  Object.assign(frame, {
    inert: true,
    allow: "tools 'none'",
    sandbox: "allow-scripts allow-same-origin allow-forms",
  });
  frame.style.cssText =
    "all:initial;position:fixed;top:0;left:0;width:1280px;height:800px;opacity:0;z-index:-1";
  try {
    await new Promise((resolve) => {
      // A page that is written during that event gets none of its own.
      frame.addEventListener("load", () => setTimeout(resolve), { once: true });
      // A frame's first, blank document reports no navigations.
      frame.srcdoc = "";
      document.documentElement.append(frame);
    });
    const view = /** @type {View} */ (frame.contentWindow);
    view.document.open();
    view.history.replaceState(null, "", visit.response.url + new URL(address, location.href).hash);
    holdNavigations(view);
    keepHistory(view);
    countRequests(view);
    keepFocus(view);
    await new Promise((resolve) => {
      view.addEventListener("load", resolve);
      setTimeout(resolve, 5000);
      view.document.write(visit.text);
      view.document.close();
      // Chromium may call a written page complete before its deferred scripts run, and they would wait for ever.
      if (view.document.readyState === "complete") {
        const announce = () => view.document.dispatchEvent(new view.Event("readystatechange"));
        view.addEventListener("DOMContentLoaded", announce, { once: true });
      }
    });
  } catch (error) {
    frame.remove();
    throw error;
  }
  return frame;
}

/**
 * Keeps a hidden frame on its page, and notes where it wanted to go.
 * @param {View} view
 */
export function holdNavigations(view) {
  view.navigation?.addEventListener("navigate", (event) => {
    if (event.destination.sameDocument) return;
    event.preventDefault();
    const body = event.formData && new URLSearchParams(/** @type {any} */ (event.formData));
    view.webmcpDestination = { address: event.destination.url, body };
  });
}

/**
 * Leaves the visitor's Back button as it was, whatever a frame and the frames in it do.
 * @param {View} view
 */
export function keepHistory(view) {
  view.history.pushState = view.history.replaceState;
  view.navigation?.addEventListener("navigate", (event) => {
    if (event.navigationType !== "push" || event.defaultPrevented || event.formData) return;
    event.preventDefault();
    view.location.replace(event.destination.url);
  });
  /** @param {any} event */
  const follow = ({ target }) => target.contentDocument && keepHistory(target.contentWindow);
  view.document.addEventListener("load", follow, true);
}

/**
 * Notes when each open request of a hidden frame began.
 * @param {View} view
 */
export function countRequests(view) {
  const open = new Set();
  const begin = () => {
    const entry = { began: Date.now() };
    open.add(entry);
    return () => open.delete(entry);
  };
  const { fetch, XMLHttpRequest } = view;
  const { send } = XMLHttpRequest.prototype;
  view.fetch = (...args) => fetch.apply(view, args).finally(begin());
  XMLHttpRequest.prototype.send = function (body) {
    this.addEventListener("loadend", begin());
    send.call(this, body);
  };
  view.webmcpRequests = open;
}

/**
 * A request that has been open for long is a stream, and never ends.
 * @param {View} view
 */
export function isBusy(view) {
  return [...(view.webmcpRequests ?? [])].some(({ began }) => Date.now() - began < 8000);
}

/**
 * Leaves the focus with the visitor, while the frame's code believes that it has it.
 * @param {View} view
 */
export function keepFocus(view) {
  let holder = /** @type {HTMLElement | null} */ (document.activeElement);
  view.HTMLElement.prototype.focus = function () {
    holder =
      document.activeElement === view.frameElement ? holder : /** @type {any} */ (document.activeElement);
    for (const type of ["focus", "focusin"]) {
      this.dispatchEvent(new view.FocusEvent(type, { bubbles: type === "focusin", composed: true }));
    }
  };
  // A dialog takes the focus without asking.
  const giveBack = () => {
    /** @type {HTMLElement} */ (view.frameElement)?.blur();
    holder?.focus({ preventScroll: true });
  };
  view.addEventListener("focus", (event) => event.isTrusted && setTimeout(giveBack), true);
  for (const type of ["blur", "focusout"]) {
    view.addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  }
}

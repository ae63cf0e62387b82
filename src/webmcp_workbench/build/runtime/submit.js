// Submitting a form, and telling from the response whether the site accepted it.
import { fail, run } from "./core.js";
import { controlsOf, member, nameOf } from "./form.js";
import { extract, readHtml, requestPage } from "./html.js";
import { mainContent } from "./page.js";
import { awaitSigns, messages, watchChanges } from "./signs.js";
import { oneLine, shortened, textOf } from "./text.js";

/**
 * @param {Call} call
 * @param {Signs} signs
 */
export async function submitForm(call, signs) {
  const { form } = call;
  const controls = controlsOf(form);
  const invalid = controls.filter((control) => control.willValidate && !control.validity.valid);
  if (invalid.length && !member(form, "noValidate")) {
    fail(
      `The form was not sent. ${invalid.map((item) => `${nameOf(item)}: ${item.validationMessage}`).join(" ")}`,
    );
  }
  const button = controls.find(
    (control) => control.type === "submit" && control.matches(signs.submit ?? "*"),
  );
  if (signs.submit && !button) fail(`The form has no button "${signs.submit}".`);
  if (form.ownerDocument !== document) return sendForm(call, button, signs);
  /** @type {Promise<void> | undefined} */
  let outcome;
  /** @param {SubmitEvent} event */
  const follow = (event) => {
    call.event = event;
    outcome = followSubmit(call, signs);
  };
  call.changes = watchChanges();
  addEventListener("submit", follow);
  member(form, "requestSubmit").call(form, button);
  removeEventListener("submit", follow);
  await (outcome ?? followSubmit(call, signs));
}

/**
 * Runs after the page's own handlers. If none took over, it sends the form without leaving the page.
 * @param {Call} call
 * @param {Signs} signs
 */
export async function followSubmit(call, signs) {
  const { event } = call;
  try {
    if (event && !event.defaultPrevented) {
      event.preventDefault();
      return await sendForm(call, event.submitter, signs);
    }
    await awaitSigns(call, signs);
    if (call.changes.resubmitted) await sendForm(call, null, signs);
  } finally {
    call.changes.stop();
  }
}

/**
 * @param {Call} call
 * @param {HTMLElement | null | undefined} button
 * @param {Signs} signs
 */
export async function sendForm(call, button, signs) {
  const { form } = call;
  /** @param {string} name */
  const setting = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const address = new URL(setting("action") || (call.page ?? location.href), call.url ?? document.baseURI);
  const fields = new FormData(form, button);
  const pairs = new URLSearchParams(
    [...fields].map(([name, value]) => [name, value instanceof File ? "" : value]),
  );
  const body = /multipart/i.test(setting("enctype") ?? "") ? fields : pairs;
  const post = /^post$/i.test(setting("method") ?? "");
  if (!post) address.search = `${pairs}`;
  const before = messages(form.ownerDocument, signs);
  await requestPage(call, address.href, {
    credentials: "include",
    ...(post && { method: "POST", body }),
  }).catch((error) => {
    // Many frameworks send their validation messages with these statuses.
    if (![400, 422].includes(call.response?.status) || !/^\s*</.test(call.text)) throw error;
  });
  await readHtml(call);
  /** @type {Document} */
  const page = call.data;
  const says = shortened(oneLine(textOf(mainContent(page))), 400);
  const success = signs.success && extract(call, [page.documentElement], signs.success);
  const errors = messages(page, signs).filter((message) => !before.includes(message));
  if (!call.response.ok || (errors.length && !success))
    fail(`The site refused the form. ${errors.join(" ") || says}`);
  if (signs.success && success === undefined)
    fail(`The site did not confirm it.${call.doubt} It says: ${says}`);
  const names = controlsOf(form).map((control) => control.name);
  const same = (/** @type {HTMLFormElement} */ other) =>
    `${controlsOf(other).map((item) => item.name)}` === `${names}`;
  const shownAgain = !call.response.redirected && [...page.forms].some(same);
  const signIn =
    page.querySelector("[type=password]") && !form.ownerDocument.querySelector("[type=password]");
  call.outcome = {
    status: !signs.success && (shownAgain || signIn) ? "unconfirmed" : "accepted",
    message: `${success || says}`,
  };
}

/** @param {Call} call */
export function reportOutcome(call) {
  call.data = call.outcome;
}

/**
 * Gives an agent the real outcome of a form that has tool attributes.
 * @param {Tool} tool
 * @param {Behaviour} options
 * @param {Steps} steps
 */
export function answerForm(tool, options, steps) {
  /** @param {any} event */
  const ours = (event) => event.agentInvoked && event.target.getAttribute("toolname") === tool.name;
  /** @type {Changes | undefined} */
  let changes;
  /** @param {SubmitEvent} event */
  const answer = (event) => {
    if (!ours(event)) return;
    /** @type {Steps} */
    const started = (call, values) =>
      steps(Object.assign(call, { event, form: event.target, changes }), values);
    event.respondWith(run(tool, options, started, {}));
  };
  /** @param {SubmitEvent} event */
  const watch = (event) => {
    if (ours(event)) changes = watchChanges();
  };
  addEventListener("submit", watch, true);
  addEventListener("submit", answer);
}

// What a visitor can see of a page.
import { parseHtml } from "./text.js";

/**
 * The first visible match, in open shadow roots and the site's own frames too.
 * @param {Document | ShadowRoot} root
 * @param {string | undefined} selector
 * @returns {HTMLInputElement | undefined}
 */
export function findShown(root, selector) {
  for (const element of root.querySelectorAll("*")) {
    if (selector && element.matches(selector) && isShown(element)) return /** @type {any} */ (element);
    const inner = element.shadowRoot ?? framedPage(element);
    const inside = inner && findShown(inner, selector);
    if (inside) return inside;
  }
}

/**
 * The page in a frame of the site's own. An inert frame is a hidden one.
 * @param {any} element
 * @returns {Document | null}
 */
export function framedPage(element) {
  return /^i?frame$/.test(element.localName) && !element.inert && isShown(element)
    ? element.contentDocument
    : null;
}

/** @param {Element} element */
export function isShown(element) {
  return element.checkVisibility({ visibilityProperty: true });
}

/**
 * An inert copy of what a visitor can see, with the content of each shadow root and frame in place.
 * @param {Document} page
 */
export function shownCopy(page) {
  const copy = document.implementation.createHTMLDocument(page.title);
  /** @type {(node: any, parent: Node) => void} */
  const add = (node, parent) => {
    if (node.nodeType === Node.TEXT_NODE) parent.appendChild(copy.importNode(node));
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    // An element without a box of its own, or an invisible one, can still have visible children.
    const shown = isShown(node);
    const { display } = shown ? { display: "" } : getComputedStyle(node);
    if (!shown && display !== "contents" && !node.checkVisibility()) return;
    // A list that is filtered smoothly folds its other rows to no height.
    const flat = shown && node.matches("a, li") && !node.offsetHeight && !node.querySelector("input");
    if (flat && getComputedStyle(node).overflowY === "hidden") return;
    // Markup would end a paragraph at the first block in it.
    const block =
      node.localName === "p" && node.querySelector("div, p, ul, ol, table, section, h1, h2, h3, h4");
    const framed = framedPage(node)?.body;
    const twin =
      block || framed || node.localName === "frameset"
        ? Object.assign(copy.createElement("div"), { className: node.className })
        : copy.importNode(node);
    if (framed && node.id) twin.id = node.id;
    if (node.ownerDocument !== page && node.matches("a[href]")) twin.setAttribute("href", node.href);
    const slotted = node.assignedNodes?.() ?? [];
    for (const child of slotted.length ? slotted : (framed ?? node.shadowRoot ?? node).childNodes) {
      if (shown || display === "contents" || child.nodeType !== Node.TEXT_NODE) add(child, twin);
    }
    if (shown || twin.firstChild) parent.appendChild(twin);
  };
  copy.body.remove();
  add(page.body ?? {}, copy.documentElement);
  // Scripts can nest elements as markup cannot. Parsed again, the copy is what selectors were worked out on.
  return parseHtml(`<!doctype html>${copy.documentElement.outerHTML}`);
}

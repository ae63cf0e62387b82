// Typing and clicking by script, with the events that a person's would cause.

/**
 * @param {HTMLInputElement} input
 * @param {string} words
 */
export function typeInto(input, words) {
  input.focus({ preventScroll: true });
  // A page in the background gets no such events by itself.
  if (input.ownerDocument === document && !document.hasFocus()) {
    for (const type of ["focus", "focusin"]) sendEvent(input, type);
  }
  sendKey(input, "Unidentified", false, () => {
    // The prototype's setter gets past React's record of the value, so that it sees the change.
    Reflect.set(Object.getPrototypeOf(input), "value", words, input);
    sendEvent(input, "input");
  });
}

/** @param {HTMLInputElement} input */
export function pressEnter(input) {
  sendKey(input, "Enter", false, () => {
    for (const type of ["change", "search"]) sendEvent(input, type);
    const button = /** @type {HTMLElement | null | undefined} */ (
      input.form?.querySelector("button:not([type]), [type=submit]")
    );
    // As a real Enter does, so that the button's own handler runs.
    if (button) button.click();
    else input.form?.requestSubmit();
  });
}

/**
 * Some menus open under the pointer or when the button goes down, and some boxes when they get the focus.
 * @param {HTMLElement | undefined} element
 */
export function clickOn(element) {
  if (!element) return;
  const view = /** @type {View} */ (element.ownerDocument.defaultView);
  const options = { bubbles: true, cancelable: true, composed: true, pointerType: "mouse", view };
  element.dispatchEvent(new view.PointerEvent("mouseenter", { ...options, bubbles: false }));
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    element.dispatchEvent(new view.PointerEvent(type, options));
    if (type === "mousedown" && element.localName === "input") element.focus({ preventScroll: true });
  }
}

/**
 * @param {Element} target
 * @param {string} type
 */
export function sendEvent(target, type) {
  const view = /** @type {View} */ (target.ownerDocument.defaultView);
  target.dispatchEvent(new view.InputEvent(type, { bubbles: true, composed: true }));
}

/**
 * @param {Element} target
 * @param {string} key
 * @param {() => unknown} [effect] What the key does, unless the page objects.
 */
export function sendKey(target, key, ctrlKey = false, effect = undefined) {
  const view = /** @type {View} */ (target.ownerDocument.defaultView);
  const keyCode =
    { Enter: 13, Escape: 27, Unidentified: 229, "/": 191 }[key] ?? key.toUpperCase().charCodeAt(0);
  const options = { key, keyCode, which: keyCode, ctrlKey, bubbles: true, cancelable: true, composed: true };
  /** @param {string} type */
  const fire = (type) => target.dispatchEvent(new view.KeyboardEvent(type, options));
  if (fire("keydown") && (key !== "Enter" || fire("keypress"))) effect?.();
  fire("keyup");
}

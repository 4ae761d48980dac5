// A keyboard's number keys press the buttons that name them in `data-keys`, and Enter then saves.
import { root } from "../table/state.js";

/** @param {string} selector */
function inFront(selector) {
  const scope = root.querySelector("[role=dialog]") ?? root;
  return /** @type {HTMLElement[]} */ ([...scope.querySelectorAll(`${selector}:enabled`)]);
}

/** @param {KeyboardEvent} event */
export function pressByKey(event) {
  const { key, repeat, ctrlKey, metaKey, altKey } = event;
  const typing = /** @type {Element} */ (event.target).matches("input, select, textarea");
  if (typing || repeat || ctrlKey || metaKey || altKey) return;
  const buttons = inFront("[data-keys]");
  const named = (/** @type {string} */ keys) => buttons.filter(({ dataset }) => dataset.keys === keys)[0];
  // A number that starts a longer one, like 1 beside 10, waits for its second digit or for Enter.
  const begun = /** @type {HTMLElement} */ (event.target).dataset.keys ?? "";
  const button = named(begun + key) ?? named(key.toLowerCase());
  if (!button) return;
  event.preventDefault();
  const own = button.dataset.keys ?? "";
  if (buttons.some(({ dataset }) => /\d/.test(own) && dataset.keys !== own && dataset.keys?.startsWith(own)))
    return button.focus();
  button.click();
  inFront("[data-enter]")[0]?.focus();
}

// Controls that every scorepad's forms are made from.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { root } from "../table/page.js";
import { tap } from "../table/render.js";
import { key } from "./keypad.js";

/** @param {(typed: (name: string) => string, button: string) => void} send @param {...Child} fields */
export function form(send, ...fields) {
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = new FormData(/** @type {HTMLFormElement} */ (event.target));
    send((name) => String(typed.get(name)), event.submitter?.getAttribute("value") ?? "");
  }
  return h("form.stack", { onsubmit }, fields);
}

/** @param {string} label */
export const nameField = (label) =>
  h(
    "label.field",
    null,
    label,
    h("input", { name: "name", required: true, maxlength: 40, autocomplete: "off", dir: "auto" }),
  );

/** A line of a form: what is asked, with a few words under it, and then the answer. @param {Child} label @param {Child} detail @param {...Child} controls */
export const formLine = (label, detail, ...controls) =>
  h("div.form-line", null, h("span.what", null, h("b", null, label), h("small", null, detail)), controls);

/** @param {string} name for screen readers @param {number} value @param {(value: number) => void} set @param {number} [most] */
export function stepper(name, value, set, most = 700) {
  /** @param {string} word @param {string} sign @param {number} to */
  const step = (word, sign, to) =>
    key(icon(sign), () => set(to), { "aria-label": `${word}: ${name}`, disabled: to < 0 || to > most });
  return h(
    "div.stepper",
    { role: "group", "aria-label": name },
    step("Fewer", "minus", value - 1),
    h("output", null, value),
    step("More", "plus", value + 1),
  );
}

/** A whole number, typed. @param {string} name for screen readers @param {number} value @param {(value: number) => void} set */
export const numberField = (name, value, set) =>
  h("input.number", {
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: 0,
    value: value || "",
    "aria-label": name,
    oninput: tap((event) => set(Number(event.target.value.replace(/\D/g, "").slice(0, 6)))),
    // The first digit replaces the old number.
    onclick: (/** @type {any} */ event) => event.target.select(),
  });

/** @param {string} selector */
function inFront(selector) {
  const scope = root.querySelector("[role=dialog]") ?? root;
  return /** @type {HTMLElement[]} */ ([...scope.querySelectorAll(`${selector}:enabled`)]);
}

/** A keyboard's number keys press the buttons that name them in `data-keys`, and Enter then saves. @param {KeyboardEvent} event */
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

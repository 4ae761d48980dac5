// Typing a number on keys that are part of the page, so that no keyboard slides over the sheet.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { tap } from "../table/render.js";

/** While `typed` is `old`, the first digit replaces it. @typedef {{typed: string, old: boolean}} Typing */

const MOST_DIGITS = 6;

/** @param {Child} label @param {() => unknown} change @param {Record<string, unknown>} [attributes] */
export const key = (label, change, attributes) =>
  h("button", { "data-repeats": "", onclick: tap(change), ...attributes }, label);

/** @param {() => unknown} erase */
export const deleteKey = (erase) =>
  key(icon("delete"), erase, { "aria-label": "Delete", "data-keys": "backspace" });

/**
 * Four keys across. The caller fills the places on either side of the 0: one on its left, and two on its right.
 * @param {Typing} draft @param {Child} left @param {Child} right @param {() => unknown} [onTyped]
 */
export function digitKeys(draft, left, right, onTyped) {
  /** @param {string} typed */
  function set(typed) {
    Object.assign(draft, { typed: typed.replace(/^0+(?=\d)/, "").slice(0, MOST_DIGITS), old: false });
    onTyped?.();
  }
  /** @param {string} digit */
  const digitKey = (digit) =>
    key(digit, () => set((draft.old ? "" : draft.typed) + digit), {
      "data-keys": digit.length === 1 && digit,
    });
  return h(
    "div.keypad",
    { key: "digits" },
    ["1", "2", "3"].map(digitKey),
    deleteKey(() => set(draft.typed.slice(0, -1))),
    ["4", "5", "6", "50", "7", "8", "9", "00"].map(digitKey),
    left,
    digitKey("0"),
    right,
  );
}

/** What has been typed, above the keys. @param {Typing} draft @param {string} label @param {Child} value @param {...Child} beside */
export const amountLine = ({ old }, label, value, ...beside) =>
  h(
    "div.amount-line",
    { key: "amount" },
    h("label", null, h("small", null, label), h("output.amount", { class: { old } }, value)),
    beside,
  );

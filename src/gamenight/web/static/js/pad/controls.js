// Controls that every scorepad's forms are made from.
import { h } from "../dom.js";
import { tap } from "../stage.js";

/**
 * What is being typed for each slot. A draft outlasts other phones' entries, but not a change to its own slot.
 * @type {Map<string, any>}
 */
const drafts = new Map();

/** @template T @param {PadPicture} pad @param {string} slot @param {(written: Jotting | undefined) => T} begin @returns {T} */
export function draftFor(pad, slot, begin) {
  const key = `${slot} ${pad.versions[slot]}`;
  if (!drafts.has(key)) drafts.set(key, begin(pad.slots[slot]));
  return drafts.get(key);
}

/** @param {PadPicture} pad @param {string} slot */
export const dropDraft = (pad, slot) => drafts.delete(`${slot} ${pad.versions[slot]}`);

/** @param {Child} label @param {string} name for screen readers @param {number} value @param {(value: number) => void} set @param {number} [most] */
export const stepper = (label, name, value, set, most = 700) =>
  h(
    "div.stepper",
    { role: "group", "aria-label": name },
    h("span.grow", null, label),
    h(
      "button",
      { "aria-label": `Fewer: ${name}`, disabled: value <= 0, onclick: tap(() => set(value - 1)) },
      "−",
    ),
    h("output", null, value),
    h(
      "button",
      { "aria-label": `More: ${name}`, disabled: value >= most, onclick: tap(() => set(value + 1)) },
      "+",
    ),
  );

/** A whole number, typed. @param {string} label @param {number} value @param {(value: number) => void} set @param {string} [name] for screen readers */
export function numberField(label, value, set, name = label) {
  const oninput = tap((event) => set(Number(event.target.value.replace(/\D/g, "").slice(0, 6))));
  return h(
    "label.number",
    null,
    h("span.grow", null, label),
    h("input", {
      inputmode: "numeric",
      autocomplete: "off",
      placeholder: 0,
      value: value || "",
      "aria-label": name,
      oninput,
    }),
  );
}

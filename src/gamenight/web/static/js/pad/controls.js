// Controls that every scorepad's forms are made from.
import { h } from "../dom.js";
import { tap } from "../render.js";
import { state } from "./state.js";

/** @template E, T @param {Pad<unknown, E>} pad @param {string} slot @param {(written: E | undefined) => T} begin @returns {T} */
export function draftFor(pad, slot, begin) {
  const key = `${slot} ${pad.versions[slot]}`;
  if (!state.drafts.has(key)) state.drafts.set(key, begin(pad.slots[slot]));
  return state.drafts.get(key);
}

/** @param {Pad<unknown>} pad @param {string} slot */
export const dropDraft = (pad, slot) => state.drafts.delete(`${slot} ${pad.versions[slot]}`);

/** @param {Child} label @param {string} name for screen readers @param {number} value @param {(value: number) => void} set @param {number} [most] */
export const stepper = (label, name, value, set, most = 700) =>
  h(
    "div.stepper",
    { role: "group", "aria-label": name },
    h("span.grow", null, label),
    h(
      "button",
      {
        "data-repeats": "",
        "aria-label": `Fewer: ${name}`,
        disabled: value <= 0,
        onclick: tap(() => set(value - 1)),
      },
      "−",
    ),
    h("output", null, value),
    h(
      "button",
      {
        "data-repeats": "",
        "aria-label": `More: ${name}`,
        disabled: value >= most,
        onclick: tap(() => set(value + 1)),
      },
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

// Controls that every scorepad's forms are made from.
import { h } from "../../../web/static/dom.js";
import { close, open } from "../table/overlay.js";
import { tap } from "../table/render.js";
import { currentPad, state } from "./state.js";

/**
 * A panel that writes to the pad. It is drawn from the pad as it is now, and shows its own refusals.
 * @param {string} title @param {(pad: Pad<any, any>) => Child} content @param {() => void} [afterSaving]
 */
export function openPanel(title, content, afterSaving = close) {
  Object.assign(state, { problem: "", editing: null });
  const draw = () => {
    state.afterSaving = state.pending && (() => state.overlay?.content === draw && afterSaving());
    return [
      state.problem && h("p.notice.bad", { key: "problem", role: "alert" }, state.problem),
      state.retrying && h("p.notice", { key: "retrying", role: "status" }, STILL_SAVING),
      content(currentPad()),
    ];
  };
  open(title, draw);
}

export const STILL_SAVING = "Still saving. Don’t enter it again: it will go through by itself.";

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

/** @param {Child} label @param {string} name for screen readers @param {number} value @param {(value: number) => void} set @param {number} [most] */
export function stepper(label, name, value, set, most = 700) {
  /** @param {string} word @param {string} sign @param {number} to */
  const step = (word, sign, to) =>
    h(
      "button",
      {
        "data-repeats": "",
        "aria-label": `${word}: ${name}`,
        disabled: to < 0 || to > most,
        onclick: tap(() => set(to)),
      },
      sign,
    );
  return h(
    "div.stepper",
    { role: "group", "aria-label": name },
    h("span.what", null, label),
    step("Fewer", "−", value - 1),
    h("output", null, value),
    step("More", "+", value + 1),
  );
}

/** A whole number, typed. @param {string} label @param {number} value @param {(value: number) => void} set @param {string} [name] for screen readers */
export function numberField(label, value, set, name = label) {
  const oninput = tap((event) => set(Number(event.target.value.replace(/\D/g, "").slice(0, 6))));
  // The first digit replaces the old number.
  const onclick = (/** @type {any} */ event) => event.target.select();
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
      onclick,
    }),
  );
}

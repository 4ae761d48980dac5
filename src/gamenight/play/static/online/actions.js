// Sending anything at the table other than a move.
import { h } from "../../../web/static/dom.js";
import { changePrefs, prefs } from "../../../web/static/prefs.js";
import { postAction } from "../table/api.js";
import { clearNote, explain } from "../table/notes.js";
import { close } from "../table/overlay.js";
import { once } from "../table/render.js";

/** @param {Server.Action} action */
export function act(action) {
  clearNote();
  return once(() => postAction(action).catch(explain));
}

/** For a button in a panel. @param {Server.Action} action */
export function closeAndAct(action) {
  close();
  return act(action);
}

/**
 * @param {string} label @param {boolean} own whether it is this phone's owner, whose name is remembered
 * @param {string} button @param {(name: string, form: FormData) => unknown} send @param {Child} [more] other fields
 */
export function nameForm(label, own, button, send, more) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const name = String(form.get("name"));
    if (own) changePrefs({ name });
    close();
    send(name, form);
  }
  const field = h("input", { name: "name", required: true, maxlength: 40, autocomplete: "off", dir: "auto" });
  if (own) /** @type {HTMLInputElement} */ (field).value = prefs().name ?? "";
  return h(
    "form.row.join",
    { onsubmit },
    h("label.field.grow", null, label, field),
    more,
    h("button.primary", null, button),
  );
}

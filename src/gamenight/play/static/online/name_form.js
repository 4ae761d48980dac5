import { h } from "../../../web/static/dom.js";
import { close } from "../table/overlay.js";
import { prefs } from "../../../web/static/prefs.js";
import { changePrefs } from "../../../web/static/save_prefs.js";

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

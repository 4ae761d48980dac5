// A phone usually belongs to one person, so it remembers their name.
import { changePrefs, prefs } from "../../../web/static/prefs.js";

const field = /** @type {HTMLInputElement} */ (document.getElementById("name"));
field.value ||= prefs().name ?? "";
field.form?.addEventListener("submit", () => changePrefs({ name: field.value }));

import { merge } from "../../web/static/dom.js";
import { displayControls } from "../../web/static/prefs.js";
import { tryOut } from "../../play/static/table/alerts.js";

const panel = /** @type {HTMLElement} */ (document.getElementById("display"));

/** @param {Server.Prefs} change */
function draw(change) {
  tryOut(change);
  merge(panel, displayControls(draw));
}
draw({});

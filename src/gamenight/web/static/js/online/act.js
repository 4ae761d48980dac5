import { ask } from "../net.js";
import { clearNote, explain } from "../notes.js";
import { once, page } from "../stage.js";

/** Anything at the table other than a move. @param {string} action @param {object} [details] */
export function act(action, details) {
  clearNote();
  return once(() => ask(`tables/${page.code}/actions`, { action, ...details }).catch(explain), 150);
}

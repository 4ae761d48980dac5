import { postAction } from "../api.js";
import { clearNote, explain } from "../notes.js";
import { once } from "../render.js";

/** Anything at the table other than a move. @param {Server.Action} action */
export function act(action) {
  clearNote();
  return once(() => postAction(action).catch(explain));
}

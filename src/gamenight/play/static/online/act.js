import { postAction } from "../table/api.js";
import { clearNote, explain } from "../table/notes.js";
import { once } from "../table/render.js";

/** Anything at the table other than a move. @param {Server.Action} action */
export function act(action) {
  clearNote();
  return once(() => postAction(action).catch(explain));
}

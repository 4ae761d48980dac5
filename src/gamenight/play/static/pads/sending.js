// Getting an entry to the server exactly once. With no answer, the page keeps trying by itself.
import { postEntry, postUndo } from "../table/api.js";
import { h } from "../../../web/static/dom.js";
import { Refusal } from "../../../web/static/net.js";
import { clearNote, explain, say } from "../table/notes.js";
import { close, open } from "../table/overlay.js";
import { action, once, redraw } from "../table/render.js";
import { dropDraft, state } from "./state.js";

/** @typedef {import("./state.js").Pending} Pending */

const RETRY_AFTER = 1_000; // ms

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
/** @param {Pending} pending */
const idOf = (pending) => ("write" in pending ? pending.write : pending.undo).id;

/**
 * @param {string} slot @param {object | null} value
 * @param {{draft?: string, doubts?: Server.PadWrite["doubts"]}} [details] `draft` is dropped once this is saved
 */
export function write(slot, value, { draft, doubts = "ask" } = {}) {
  const seen = state.update?.versions[slot] ?? 0;
  begin({ write: { id: newId(), slot, value: value && { ...value }, seen, doubts }, draft });
}

/** @param {Server.PadStep} step */
export const takeBack = ({ number }) => begin({ undo: { id: newId(), number } });

/** @param {Pending} pending */
function begin(pending) {
  if (state.pending) return;
  clearNote();
  Object.assign(state, { pending, problem: "" });
  once(
    () => send(pending),
    () => state.pending !== pending,
  );
  redraw();
}

/** @param {Pending} pending */
export async function send(pending) {
  if (state.pending !== pending) return;
  try {
    const answer = await ("write" in pending ? postEntry(pending.write) : postUndo(pending.undo));
    state.connection.receive(answer);
    if (state.pending !== pending) return;
    // The slot held this very entry already, or the answer came too late to list its id.
    saved(pending);
    if (!state.overtaken) say("news", "That is already on the sheet.");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (state.pending !== pending) return;
    if (error.status === 0) {
      state.retrying = true;
      setTimeout(() => send(pending), RETRY_AFTER);
    } else refused(pending, error);
  }
  redraw();
}

/** Whether this update has the entry that this phone was waiting on. @param {Server.PadUpdate} update */
export function notePendingSaved({ recent_ids }) {
  const { pending } = state;
  const isSaved = pending !== null && recent_ids.includes(idOf(pending));
  if (isSaved) saved(pending);
  return isSaved;
}

/** @param {Pending} pending */
function saved(pending) {
  const { afterSaving } = state;
  if (pending.draft) dropDraft(pending.draft);
  Object.assign(state, { pending: null, retrying: false, afterSaving: null, undid: "undo" in pending });
  // The update that brought this news is not in place yet.
  if (afterSaving) queueMicrotask(afterSaving);
}

/** @param {Pending} pending @param {Refusal} refusal */
function refused(pending, refusal) {
  Object.assign(state, { pending: null, retrying: false });
  if (state.overtaken) return;
  if (refusal.doubt && "write" in pending)
    question(refusal.message, () => begin({ ...pending, write: { ...pending.write, doubts: "accept" } }));
  else if (state.overlay) state.problem = refusal.message;
  else explain(refusal);
}

/** Either answer leads back to the panel that was open, if one was. @param {string} why @param {() => void} insist */
function question(why, insist) {
  const earlier = state.overlay;
  const back = () => (earlier ? open(earlier.title, earlier.content) : close());
  open("Is that right?", () => [
    h("p", null, why),
    h(
      "div.buttons",
      null,
      h("button.primary", { onclick: back }, "No, go back"),
      action("button", "Yes, that’s what happened", () => (back(), insist())),
    ),
  ]);
  if (state.overlay) state.overlay.isQuestion = !earlier;
}

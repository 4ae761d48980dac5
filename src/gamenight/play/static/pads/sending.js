// Getting an entry to the server exactly once, and showing what came of it. With no answer, the page keeps
// trying by itself.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { Refusal } from "../../../web/static/net.js";
import { postEntry, postUndo } from "../table/api.js";
import { receive } from "../table/connection.js";
import { clearNote, explain, note, say } from "../table/notes.js";
import { close, currentPanel, open } from "../table/overlay.js";
import { action, once, redraw, tap } from "../table/render.js";
import { dropDraft, restored } from "./drafts.js";
import { currentPad, state } from "./state.js";
import { isOvertaken } from "./turns.js";

const RETRY_AFTER = 1_000; // ms
const STILL_SAVING = "Still saving. Don’t enter it again: it will go through by itself.";

let { pending } = restored;
/** The pending request has had no answer once already. */
let retrying = false;
/** What was last taken off the sheet, until it is dismissed or entered again. @type {Server.PadStep | null} */
let takenBack = null;

/** A refusal of what was sent from the open panel. */
let problem = "";
/** Runs once what was sent from the open panel is saved. @type {(() => void) | null} */
let whenSaved = null;
/** @type {OpenBox | null} */
let editing = null;

export const pendingRequest = () => pending;
export const boxBeingEdited = () => editing;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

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

/** @param {Pending} request */
function begin(request) {
  if (pending) return;
  clearNote();
  pending = request;
  problem = "";
  once(
    () => send(request),
    () => pending !== request,
  );
  redraw();
}

/** What was on its way when the page was reloaded. */
export function sendPending() {
  if (pending) send(pending);
}

/** @param {Pending} request */
async function send(request) {
  if (pending !== request) return;
  try {
    const answer = await ("write" in request ? postEntry(request.write) : postUndo(request.undo));
    receive(answer);
    if (pending !== request) return;
    // The slot held this very entry already, or the answer came too late to list its id.
    saved(request);
    if (!isOvertaken()) say("news", "That is already on the sheet.");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (pending !== request) return;
    if (error.status === 0) {
      retrying = true;
      setTimeout(() => send(request), RETRY_AFTER);
    } else refused(request, error);
  }
  redraw();
}

/** Whether this update has the entry that this phone was waiting on. @param {Server.PadUpdate} update */
export function notePendingSaved({ recent_ids }) {
  if (!pending) return false;
  const { id } = "write" in pending ? pending.write : pending.undo;
  if (!recent_ids.includes(id)) return false;
  saved(pending);
  return true;
}

/** @param {Pending} request */
function saved(request) {
  if (request.draft) dropDraft(request.draft);
  pending = null;
  retrying = false;
  // The update that brought this news is not in place yet.
  if (whenSaved) queueMicrotask(whenSaved);
  whenSaved = null;
}

/** @param {Pending} request @param {Refusal} refusal */
function refused(request, refusal) {
  pending = null;
  retrying = false;
  if (isOvertaken()) return;
  if (refusal.doubt && "write" in request)
    question(refusal.message, () => begin({ ...request, write: { ...request.write, doubts: "accept" } }));
  else if (currentPanel()) problem = refusal.message;
  else explain(refusal);
}

/** Either answer leads back to the panel that was open, if one was. @param {string} why @param {() => void} insist */
function question(why, insist) {
  const earlier = currentPanel();
  const back = () => (earlier ? open(earlier.title, earlier.content) : close());
  function yes() {
    back();
    insist();
  }
  const content = () => [
    h("p", null, why),
    h(
      "div.buttons",
      null,
      h("button.primary", { onclick: back }, "No, go back"),
      action("button", "Yes, that’s what happened", yes),
    ),
  ];
  open("Is that right?", content, { isQuestion: !earlier });
}

/**
 * A panel that writes to the pad. It is drawn from the pad as it is now, and shows its own refusals.
 * @param {string} title @param {(pad: Pad<any, any>) => Child} content @param {() => void} [afterSaving]
 * @param {OpenBox | null} [box] to open again after a reload
 */
export function openPanel(title, content, afterSaving = close, box = null) {
  problem = "";
  editing = box;
  const draw = () => {
    whenSaved = pending && (() => currentPanel()?.content === draw && afterSaving());
    return [
      problem && h("p.notice.bad", { key: "problem", role: "alert" }, problem),
      retrying && h("p.notice", { key: "retrying", role: "status" }, STILL_SAVING),
      content(currentPad()),
    ];
  };
  open(title, draw);
}

export function forgetClosedPanel() {
  if (currentPanel()) return;
  editing = null;
  whenSaved = null;
}

/** @param {Pad<unknown>} pad */
export const redoButton = ({ redo }) =>
  redo && action("button", "Put it back", () => takeBack(redo), { means: redo.number });

/** @param {Pad<unknown>} before @param {Pad<unknown>} pad @param {boolean} own whether this phone made the change */
export function noteTakenBack(before, { number, redo, slots, versions }, own) {
  // Removed, or undone while this phone slept.
  const gone = !own && before.lines.find(({ slot }) => !(slot in slots));
  if (redo?.number === number)
    takenBack = { ...redo, text: `${own ? "Undone" : "Undone on another phone"}: ${redo.text}` };
  else if (gone) takenBack = { number, slot: gone.slot, text: `Removed on another phone: ${gone.text}` };
  else if (own || (takenBack && versions[takenBack.slot] > takenBack.number)) takenBack = null;
}

/** What this phone should know of its own latest request, or of an entry that has gone. @param {Pad<unknown>} pad */
export function sendingNote(pad) {
  if (retrying) return note("hint", STILL_SAVING);
  if (!takenBack) return null;
  const dismiss = h("button", { "aria-label": "Dismiss", onclick: tap(() => (takenBack = null)) }, icon("x"));
  return note("hint", takenBack.text, pad.redo?.number === takenBack.number && redoButton(pad), dismiss);
}

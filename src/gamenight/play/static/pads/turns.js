// What someone began for one player never lands on the next, however quickly another phone gets in first.
import { h } from "../../../web/static/dom.js";
import { guardTime } from "../../../web/static/second_tap.js";
import { note } from "../table/notes.js";
import { close, currentPanel } from "../table/overlay.js";
import { redraw, tap } from "../table/render.js";
import { dropDraft, isBegun, restored } from "./drafts.js";
import { state } from "./state.js";

/** A tap this soon after another phone's entry was decided on before it. In ms. */
const reactionTime = () => guardTime() * 6;

/** The entry that the controls were last drawn for. */
let { turn } = restored;
/** Why the controls are held: another phone has taken the turn that this one began. */
let overtaken = "";
/** The same, for a tap that comes just after the other phone's. @type {{text: string, at: number} | null} */
let justOvertaken = null;

export const currentTurn = () => turn;
export const isOvertaken = () => overtaken !== "";

/** @param {Pad<unknown>} pad @param {boolean} own whether this phone's entry made the update @param {Pending | null} pending */
export function followTurn(pad, own, pending) {
  const before = turn;
  turn = pad.complete ? null : (state.game.turn?.(pad) ?? null);
  if (!before || before.key === turn?.key) return;
  justOvertaken = null;
  if (own) {
    dropDraft(before.key);
    return;
  }
  const entered = pad.lines.find(({ slot }) => slot === before.slot);
  const text = entered
    ? `That is already entered: ${entered.text}.`
    : "Someone has just changed whose turn it is.";
  const sent = pending?.draft === before.key;
  const asking = currentPanel()?.isQuestion;
  if (isBegun(before.key) || sent || asking) overtaken = text;
  else justOvertaken = { text, at: performance.now() };
  if (entered) dropDraft(before.key);
  if (asking) close();
}

/** Wraps the controls for the next entry, and holds them when a tap on them would go astray. @param {Child} controls @param {Pending | null} pending */
export const forThisTurn = (controls, pending) =>
  h("fieldset.turn-controls", { key: "turn", disabled: isOvertaken(), class: { saving: pending } }, controls);

/** @param {MouseEvent} event @param {Pending | null} pending */
export function holdStrayTap(event, pending) {
  if (!(/** @type {Element} */ (event.target).closest(".turn-controls button"))) return;
  if (justOvertaken && performance.now() - justOvertaken.at < reactionTime()) {
    event.stopImmediatePropagation();
    overtaken = justOvertaken.text;
    redraw();
  } else if (pending) event.stopImmediatePropagation();
}

function goOn() {
  overtaken = "";
  justOvertaken = null;
}

export const overtakenNote = () =>
  overtaken && note("bad", overtaken, h("button.primary.wanted", { onclick: tap(goOn) }, "OK"));

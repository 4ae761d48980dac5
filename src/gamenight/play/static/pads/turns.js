// What someone began for one player never lands on the next, however quickly another phone gets in first.
import { h } from "../../../web/static/dom.js";
import { note } from "../table/notes.js";
import { close } from "../table/overlay.js";
import { tap } from "../table/render.js";
import { guardTime } from "../../../web/static/second_tap.js";
import { dropDraft, isBegun, state } from "./state.js";

/** A tap this soon after another phone's entry was decided on before it. In ms. */
const reactionTime = () => guardTime() * 2.5;

/** @param {Pad<unknown>} pad @param {boolean} own whether this phone's entry made the update */
export function followTurn(pad, own) {
  const [before, now] = [state.turn, pad.complete ? null : (state.game.turn?.(pad) ?? null)];
  state.turn = now;
  if (!before || before.key === now?.key) return;
  state.justOvertaken = null;
  if (own) return void dropDraft(before.key);
  const entered = pad.lines.find(({ slot }) => slot === before.slot);
  const text = entered
    ? `That is already entered: ${entered.text}.`
    : "Someone has just changed whose turn it is.";
  const sent = state.pending?.draft === before.key;
  if (isBegun(before.key) || sent || state.overlay?.isQuestion) state.overtaken = text;
  else state.justOvertaken = { text, at: performance.now() };
  if (entered) dropDraft(before.key);
  if (state.overlay?.isQuestion) close();
}

/** Wraps the controls for the next entry, and holds them when a tap on them would go astray. @param {Child} controls */
export function forThisTurn(controls) {
  return h(
    "fieldset.turn-controls",
    { key: "turn", disabled: Boolean(state.overtaken), class: { saving: state.pending } },
    controls,
  );
}

/** @param {MouseEvent} event */
export function holdStrayTap(event) {
  if (!(/** @type {Element} */ (event.target).closest(".turn-controls button"))) return;
  const { justOvertaken } = state;
  const late = justOvertaken && performance.now() - justOvertaken.at < reactionTime();
  if (!late && !state.pending) return;
  event.stopImmediatePropagation();
  if (late) tap(() => (state.overtaken = justOvertaken.text))(event);
}

export function overtakenNote() {
  const goOn = tap(() => Object.assign(state, { overtaken: "", justOvertaken: null }));
  return state.overtaken && note("bad", state.overtaken, h("button.primary.wanted", { onclick: goOn }, "OK"));
}

// The boxes of the score sheet. A tap on one opens it, to fill in or to fix.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { listing, number } from "../../../web/static/words.js";
import { close } from "../table/overlay.js";
import { action, isSending } from "../table/render.js";
import { dropDraft } from "./drafts.js";
import { faultLooks } from "./scores.js";
import { openPanel, write } from "./sending.js";
import { currentPad, state } from "./state.js";
import { currentTurn } from "./turns.js";

/** @param {Pad<unknown>} pad @param {number} side */
export const sideName = ({ sheet, shortNames }, side) =>
  listing(sheet.sides[side].map((seat) => shortNames[seat]));

/** @param {Pad<unknown>} pad @param {string} slot @returns {Box | undefined} */
export function boxOf(pad, slot) {
  const sideIn = (/** @type {Server.PadRow} */ { cells }) => cells.findIndex((cell) => cell?.slot === slot);
  const row = pad.grid.findIndex((one) => sideIn(one) >= 0);
  return row < 0 ? state.game.boxFor?.(pad, slot) : { slot, row, side: sideIn(pad.grid[row]) };
}

/** @param {Pad<unknown>} pad @param {string} slot */
export const textOf = ({ lines }, slot) => lines.find((line) => line.slot === slot)?.text;

/** @param {Box} box */
export const draftKey = ({ slot, side }) => `box ${slot} ${side}`;

/** @param {Box & {seen?: number}} box @param {() => void} [afterSaving] */
export function openBox(box, afterSaving = close) {
  const first = currentPad();
  const { slot } = box;
  if (!first.finished && slot === currentTurn()?.slot) return close();
  const seen = box.seen ?? first.versions[slot] ?? 0;
  // A half-made change is not kept, since the box would then open on a number that is not on the sheet.
  if (box.seen === undefined && slot in first.slots) dropDraft(draftKey(box));
  openPanel(
    state.game.editor(first, box).title,
    (pad) => {
      const text = textOf(pad, slot);
      const fault = pad.faults.find((one) => one.slot === slot);
      const changed = (pad.versions[slot] ?? 0) !== seen;
      const news = text
        ? `Another phone has just entered this: ${text}. If you save, yours replaces it.`
        : "Another phone has just removed this entry.";
      return [
        changed && !isSending() && h("p.notice", { key: "changed", role: "alert" }, news),
        fault && h("p.notice", { key: "fault" }, faultText(fault)),
        h("div.editor.stack", { key: "editor" }, state.game.editor(pad, box).content),
      ];
    },
    afterSaving,
    { ...box, seen },
  );
}

/** @param {Server.SlotFault} fault */
const faultText = ({ reason, counts }) => (counts ? reason : `This does not count. ${reason}`);

/** A button that saves a box's draft. @param {Pad<unknown>} pad @param {Box} box @param {Child} label @param {object | false} value @param {string} [spec] */
export const saveButton = (pad, box, label, value, spec = "button.primary.big") =>
  action(spec, label, value && (() => write(box.slot, value, { draft: draftKey(box) })), {
    means: pad.versions[box.slot],
    "data-enter": spec.includes("primary") && "",
  });

/** Undo brings it back, so there is no question first. @param {Pad<unknown>} pad @param {string} slot @param {string} label */
export const removeButton = (pad, slot, label) =>
  slot in pad.slots && action("button.danger", label, () => write(slot, null), { means: pad.versions[slot] });

/** @param {Pad<unknown>} pad @param {number} row @param {number} side @param {() => void} [afterSaving] */
export function boxButton(pad, row, side, afterSaving) {
  const cell = pad.grid[row].cells[side];
  if (!cell) return null;
  const { slot, score } = cell;
  const fault = pad.faults.find((one) => one.slot === slot);
  const empty = !score && !cell.note;
  const said = score ? [number(score.points), score.note].filter(Boolean).join(", ") : cell.note || "empty";
  const content = score
    ? [h("b", null, number(score.points)), score.short_note && h("small", null, score.short_note)]
    : empty
      ? icon("plus")
      : h("small", null, cell.note);
  const looks = { empty, zero: score?.points === 0, ...faultLooks(fault) };
  const trouble = fault ? (fault.counts ? ", needs a look" : ", does not count") : "";
  return h(
    "button.box",
    {
      class: looks,
      "aria-label": `${sideName(pad, side)}, round ${row + 1}: ${said}${trouble}`,
      onclick: () => openBox({ slot, row, side }, afterSaving),
    },
    content,
  );
}

// Fixing one turn, or putting in one that was missed.
import { h } from "../../../web/static/dom.js";
import { number, range } from "../../../web/static/words.js";
import { draftKey, openBox, removeButton, saveButton } from "../../../play/static/pads/boxes.js";
import { draftFor } from "../../../play/static/pads/drafts.js";
import { openSheet } from "../../../play/static/pads/sheet.js";
import { tap } from "../../../play/static/table/render.js";
import { beginTurn, readTurn, turnKeypad } from "./pad_keypad.js";

/** @typedef {import("./pad.js").FarklePad} FarklePad */

/** An empty box just before this one, for the player who sits before. @param {FarklePad} pad @param {Box} box @returns {Box} */
function boxBefore({ slots, order, grid }, { slot, row, side }) {
  const seat = order[(Math.max(0, order.indexOf(side)) || order.length) - 1];
  const base = slot.split(".")[0];
  const names = range(grid.length + 1).map((tries) => `${base}.${seat + 24 * tries}`);
  return { slot: names.find((name) => !(name in slots)) ?? slot, row, side: seat };
}

/** @param {FarklePad} pad @param {Box} box */
export function editor(pad, box) {
  const { view, shortNames } = pad;
  const written = pad.slots[box.slot];
  const draft = draftFor(draftKey(box), () => ({ ...beginTurn(written), seat: written?.seat ?? box.side }));
  const offer = view.offers[box.slot] ? { points: view.offers[box.slot] } : null;
  const { points, total, stakes, diceLeft } = readTurn(view, draft, offer);
  const uncounted = pad.faults.some(({ slot, counts }) => slot === box.slot && !counts);
  /** @param {number} added @returns {Server.TurnTaken} */
  const turn = (added) => ({
    seat: draft.seat,
    points: added,
    stakes,
    dice_left: added ? diceLeft : null,
    ...(stakes && written?.stakes_points ? { stakes_points: written.stakes_points } : {}),
    ...(uncounted || written?.after_end ? { after_end: true } : {}),
  });
  const whose = h(
    "label.form-line",
    null,
    h("b.what", null, "Whose turn was it?"),
    h(
      "select",
      { onchange: tap((event) => (draft.seat = Number(event.target.value))) },
      shortNames.map((name, seat) => h("option", { value: seat, selected: seat === draft.seat }, name)),
    ),
  );
  const inGrid = pad.grid[box.row]?.cells[box.side]?.slot === box.slot;
  return {
    title: inGrid ? `${shortNames[box.side]}, round ${box.row + 1}` : "A missed turn",
    content: [
      turnKeypad(view, draft, offer),
      h(
        "div.buttons.even",
        { key: "save" },
        saveButton(pad, box, "Farkle", turn(0), "button.big"),
        saveButton(
          pad,
          box,
          points ? `${uncounted ? "Count" : "Save"} ${number(total)}` : "Save",
          points > 0 && turn(points),
        ),
      ),
      whose,
      h(
        "div.buttons",
        { key: "more" },
        removeButton(pad, box.slot, "Remove this turn"),
        written &&
          h("button", { onclick: () => openBox(boxBefore(pad, box), openSheet) }, "Add a turn before it"),
      ),
    ],
  };
}

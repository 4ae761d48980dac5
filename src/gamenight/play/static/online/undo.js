import { confirm } from "../table/overlay.js";
import { action } from "../table/render.js";
import { act } from "./act.js";

/** On a shared device, only the person who is holding it takes a move back. @param {Update} update @param {Table<View>} table */
export function undoButton({ undoable, mine, number }, { you, names }) {
  const own = undoable.filter(({ seat }) => you === null || seat === you);
  const [offer] = own.sort((a, b) => b.number - a.number);
  if (!offer) return action("button", "Undo", null, { key: "Undo" });
  const undo = () => act({ action: "undo", number, seat: offer.seat });
  // Nobody else is asked about those who share this device, so they are asked here.
  const ask = () =>
    confirm(
      `Take back ${names[offer.seat]}’s move?`,
      offer.erases,
      `I’m ${names[offer.seat]}: undo it`,
      undo,
    );
  const unsure = mine.length > 1 && (you === null || offer.later_moves > 0);
  return action("button", "Undo", unsure ? ask : undo, { key: "Undo", means: offer.number });
}

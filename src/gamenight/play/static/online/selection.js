// What a player has picked belongs to one seat and one position. So do the hint and the question about it.
import { clearNote } from "../table/notes.js";
import { state } from "./state.js";
import { covered, tableOf } from "./table.js";

function dropSelection() {
  state.selection = state.game.emptySelection();
  if (state.note?.kind !== "news") clearNote();
  if (state.overlay?.isQuestion) state.overlay = null;
}

/** A cover, a stand-in or a seat that has moved all change whose page this is. @param {Update} update */
export function checkSelectionOwner(update) {
  const seat = tableOf(update).view?.seat ?? null;
  const owner = JSON.stringify([seat, seat !== null && update.seats[seat].bot, covered(update)]);
  if (owner === state.selectionOwner) return;
  state.selectionOwner = owner;
  dropSelection();
  // A panel can name cards, as the reason for a hint does.
  if (covered(update)) state.overlay = null;
}

/** @param {Update} before @param {Update} now */
export function followPosition(before, now) {
  if (before.number === now.number) return;
  const undone = now.news[now.news.length - 1]?.number !== now.number;
  const [was, is] = [tableOf(before), tableOf(now)];
  if (undone || !before.view || !state.game.keepsSelection?.(was, is)) {
    // Someone else's move leaves alone whatever a player who is waiting is being told or asked.
    if (was.myTurn || undone) dropSelection();
    else state.selection = state.game.emptySelection();
  } else if (was.myTurn) clearNote();
}

// A round's result stays up until it has been read, through a reload too. A TV goes on by itself.
import { redraw } from "../table/render.js";
import { onSharedScreen } from "../table/screen.js";
import { page } from "../table/state.js";
import { state } from "./state.js";

const SHOWN_ON_TV = 15_000; // ms
const STORE = `round ${page.code}`;

/** @param {number} round */
export function markRoundRead(round) {
  state.roundEnd = null;
  sessionStorage.setItem(STORE, String(round));
}

/** @param {Table<View>} table */
export function followRounds(table) {
  const round = table.view.round ?? 0;
  const read = Number(sessionStorage.getItem(STORE) ?? round);
  if (round <= read || (onSharedScreen && state.game.outrunsResult?.(table))) return markRoundRead(round);
  if (state.roundEnd?.view.round === round) return;
  state.roundEnd = table;
  if (onSharedScreen)
    setTimeout(() => state.roundEnd === table && (markRoundRead(round), redraw()), SHOWN_ON_TV);
}

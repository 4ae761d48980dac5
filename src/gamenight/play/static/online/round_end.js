// A round's result stays up until it has been read, through a reload too. A TV goes on by itself.
import { onSharedScreen, page } from "../table/page.js";
import { redraw } from "../table/render.js";

const SHOWN_ON_TV = 15_000; // ms
const STORE = `round ${page.code}`;

/** The table as it was when a round ended, until its result has been read. @type {Table<View> | null} */
let ended = null;

export const unreadRound = () => ended;

/** @param {number} round */
export function markRoundRead(round) {
  ended = null;
  sessionStorage.setItem(STORE, String(round));
}

/** @param {Table<View>} table */
export function followRounds(table) {
  const round = table.view.round ?? 0;
  const read = Number(sessionStorage.getItem(STORE) ?? round);
  if (round <= read) return markRoundRead(round);
  if (ended?.view.round === round) return;
  ended = table;
  if (!onSharedScreen) return;
  setTimeout(() => {
    if (ended !== table) return;
    markRoundRead(round);
    redraw();
  }, SHOWN_ON_TV);
}

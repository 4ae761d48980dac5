// The table as this device may show it, and what its player has picked and not yet played.
import { last } from "../../../web/static/words.js";
import { getHint, postMove } from "../table/api.js";
import { checkIn } from "../table/connection.js";
import { clearNote, clearNoteUnlessNews, explain, say, sayHint } from "../table/notes.js";
import { currentPanel, dropPanel } from "../table/overlay.js";
import { onSharedScreen, page } from "../table/page.js";
import { once } from "../table/render.js";
import { covered } from "./cover.js";
import { openScores } from "./game_log.js";
import { names, onTurnHere, state } from "./state.js";

/** What a player has picked belongs to one seat and one position. So do the hint and the question about it. @type {unknown} */
let selection = null;
let selectionOwner = "";

/** @param {Update} update */
function ownSeat(update) {
  if (covered(update)) return null;
  if (update.mine.length === 1) return update.mine[0];
  return page.hides && onTurnHere(update) ? update.turn : null;
}

/** @param {Server.NewMove} move */
async function send(move) {
  clearNote();
  const owner = selectionOwner;
  await postMove(move).catch((error) => {
    // A refusal can name cards, so one that comes after the cover has gone on is not shown.
    if (owner !== selectionOwner) return;
    // In a lesson, a refusal is only a nudge.
    explain(error, state.update?.lesson ? "hint" : "bad");
  });
  // The move's effect comes by the live connection. If it has not, that connection may be dead.
  if (state.update?.number === move.number) checkIn();
}

/** @param {Update} update @returns {Table<View>} */
export function tableOf(update) {
  const myTurn = onTurnHere(update) && !covered(update);
  const latest = () => tableOf(state.update ?? update);
  return {
    view: (myTurn && update.view_on_turn) || update.view,
    number: update.number,
    selection,
    seats: update.seats,
    names: names(update),
    you: ownSeat(update),
    myTurn,
    events: update.news.flatMap(({ number, events }) => events.map((event) => ({ ...event, number }))),
    lots: update.lots,
    latest,
    openScores: onSharedScreen ? undefined : () => openScores(latest),
    move: (move, then) =>
      once(
        () => send({ number: update.number, move, then }),
        () => state.update?.number !== update.number,
      ),
  };
}

export function clearSelection() {
  selection = state.game.emptySelection();
}

function dropSelection() {
  clearSelection();
  clearNoteUnlessNews();
  if (currentPanel()?.isQuestion) dropPanel();
}

/** A cover, a stand-in or a seat that has moved all change whose page this is. @param {Update} update */
export function checkSelectionOwner(update) {
  const seat = tableOf(update).view?.seat ?? null;
  const owner = JSON.stringify([seat, seat !== null && update.seats[seat].bot, covered(update)]);
  if (owner === selectionOwner) return;
  selectionOwner = owner;
  dropSelection();
  // A panel can name cards, as the reason for a hint does.
  if (covered(update)) dropPanel();
}

/** @param {Update} before @param {Update} now */
export function followPosition(before, now) {
  if (before.number === now.number) return;
  const undone = last(now.news)?.number !== now.number;
  const was = tableOf(before);
  const is = tableOf(now);
  if (undone || !before.view || !state.game.keepsSelection?.(was, is)) {
    // Someone else's move leaves alone whatever a player who is waiting is being told or asked.
    if (was.myTurn || undone) dropSelection();
    else clearSelection();
  } else if (was.myTurn) clearNote();
}

/** @param {Update} update */
export async function askForHint(update) {
  const owner = selectionOwner;
  say("hint", "Thinking…");
  const hint = await getHint().catch(explain);
  if (!hint || update.number !== state.update?.number || owner !== selectionOwner) return;
  state.game.select(tableOf(state.update), hint.move, hint.then);
  sayHint(hint);
}

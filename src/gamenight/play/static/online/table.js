// The table as this device may show it. On a shared one, a cover hides each hand while it is passed on.
import { postMove } from "../table/api.js";
import { checkIn } from "../table/connection.js";
import { clearNote, explain, say } from "../table/notes.js";
import { once } from "../table/render.js";
import { page } from "../table/state.js";
import { shortName } from "../../../web/static/words.js";
import { state } from "./state.js";

/** @param {Update} update */
export const names = ({ seats }) => seats.map((seat) => shortName(seat.name));

/** @param {Update} update */
export const onTurnHere = ({ turn, mine, seats }) => turn !== null && mine.includes(turn) && !seats[turn].bot;

/** @param {Update} update */
export function covered(update) {
  if (!page.hides || update.finished) return false;
  if (update.mine.length > 1) return !onTurnHere(update) || state.uncovered !== update.turn;
  return update.mine.length === 1 && state.wasShared;
}

/** @param {Update} update */
function ownSeat(update) {
  if (covered(update)) return null;
  if (update.mine.length === 1) return update.mine[0];
  return page.hides && onTurnHere(update) ? update.turn : null;
}

/** @param {Server.NewMove} move */
async function send(move) {
  clearNote();
  const owner = state.selectionOwner;
  // A refusal can name cards, so one that comes after the cover has gone on is not shown.
  await postMove(move).catch((error) => owner === state.selectionOwner && explain(error));
  // In a lesson, a refusal is only a nudge.
  if (state.update?.lesson && state.note?.kind === "bad" && !state.note.offline)
    say("hint", state.note.text, state.note.rule);
  // The move's effect comes by the live connection. If it has not, that connection may be dead.
  if (state.update?.number === move.number) checkIn();
}

/** @param {Update} update @returns {Table<View>} */
export function tableOf(update) {
  const myTurn = onTurnHere(update) && !covered(update);
  return {
    view: (myTurn && update.view_on_turn) || update.view,
    number: update.number,
    selection: state.selection,
    seats: update.seats,
    names: names(update),
    you: ownSeat(update),
    myTurn,
    events: update.news.flatMap(({ number, events }) => events.map((event) => ({ ...event, number }))),
    lots: update.lots,
    latest: () => tableOf(state.update ?? update),
    move: (move, then) =>
      once(
        () => send({ number: update.number, move, then }),
        () => state.update?.number !== update.number,
      ),
  };
}

// What every part of an online table's page reads. Only start.js changes it.
import { shortName } from "../../../web/static/words.js";

export const state = {
  /** Set once, before anything is drawn. */
  game: /** @type {GameUi<any, unknown>} */ ({}),
  /** The latest to be shown. @type {Update | null} */
  update: null,
};

/** @param {Update} update */
export const names = ({ seats }) => seats.map((seat) => shortName(seat.name));

/** @param {Update} update */
export const onTurnHere = ({ turn, mine, seats }) => turn !== null && mine.includes(turn) && !seats[turn].bot;

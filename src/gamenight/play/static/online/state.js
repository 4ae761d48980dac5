// What every part of an online table's page reads. Only start.js changes its game and update.
import { shortName } from "../../../web/static/words.js";

export const state = {
  /** Set once, before anything is drawn. */
  game: /** @type {GameUi<any, unknown>} */ ({}),
  /** The latest to be shown. @type {Update | null} */
  update: null,
  /** Set by alerts/static/offer.js, on a server that has alerts. @type {{menuItem: () => Child, offer: (update: Update) => Child} | null} */
  alerts: null,
};

/** @param {Update} update */
export const names = ({ seats }) => seats.map((seat) => shortName(seat.name));

/** @param {Update} update */
export const onTurnHere = ({ turn, mine, seats }) => turn !== null && mine.includes(turn) && !seats[turn].bot;

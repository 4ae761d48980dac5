// Everyone's score. A tap on them opens the score sheet.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { plate } from "../../../web/static/players.js";
import { number } from "../../../web/static/words.js";
import { tap } from "../../../play/static/table/render.js";

/** The seats in one row or in two, and at last three to a row. @param {Table<Server.FarkleView>} table */
export const layouts = ({ seats }) => [
  "row",
  "rows",
  "tight-rows",
  ...(seats.length > 6 ? ["tight-rows-of-threes"] : []),
];

/** @param {Table<Server.FarkleView>} table */
export function standings({ view, seats, openScores }) {
  const lastRound = view.closer !== null && view.turn !== null;
  const plates = seats.map((who, seat) =>
    plate(
      who,
      seat,
      seat === view.turn,
      h(
        "b.score",
        null,
        number(view.scores[seat]),
        lastRound && !view.to_play.includes(seat) && [icon("check"), h("span.unseen", null, " and done")],
      ),
    ),
  );
  const vars = { seats: seats.length, half: Math.max(2, Math.ceil(seats.length / 2)) };
  return h(
    "div.standings",
    { key: "standings", role: "group", "aria-label": "Scores", vars },
    plates,
    lastRound && h("p.banner", null, `Last round! Beat ${number(Math.max(...view.scores))}.`),
    openScores && h("button.opens-sheet", { "aria-label": "Open the score sheet", onclick: tap(openScores) }),
  );
}

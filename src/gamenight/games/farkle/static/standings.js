// Everyone's score, and how far they have to go.
import { h } from "../../../web/static/dom.js";
import { plate } from "../../../web/static/players.js";
import { number } from "../../../web/static/words.js";

/** @param {Server.FarkleView} view @param {number} seat @param {number} behind */
function standing({ closer, to_play, needed_to_win, is_in, options }, seat, behind) {
  if (closer === null)
    return is_in[seat] ? `${number(needed_to_win[seat])} to go` : `${number(options.minimum)} to get in`;
  return to_play.includes(seat) ? `${number(behind)} behind` : "done";
}

/** @param {Table<Server.FarkleView>} table */
export function standings({ view, seats }) {
  const { scores } = view;
  const best = Math.max(...scores);
  const plates = seats.map((who, seat) =>
    plate(
      who,
      seat,
      seat === view.turn,
      h(
        "span.figures",
        null,
        h("b.score", null, number(scores[seat])),
        " ",
        h("small", null, standing(view, seat, best - scores[seat])),
      ),
      h("span.track", null, h("i", { vars: { done: Math.min(1, scores[seat] / view.options.target) } })),
    ),
  );
  return h(
    "div.standings",
    { key: "standings", role: "group", "aria-label": "Scores", class: { many: seats.length > 4 } },
    view.closer !== null && h("p.banner", { key: "last round" }, `Last round! Beat ${number(best)}.`),
    plates,
  );
}

import { h } from "../../../web/static/dom.js";
import { plate } from "../../../web/static/players.js";
import { count, number } from "../../../web/static/words.js";

/** @typedef {Server.FarkleView | Server.FarklePadView} Race */

/** @param {number} many */
export const dice = (many) => count(many, "die", "dice");

/** @param {Race} race @param {number} seat @param {number} behind */
function standing({ closer, to_play, needed_to_win, is_in, options }, seat, behind) {
  if (closer === null)
    return is_in[seat] ? `${number(needed_to_win[seat])} to go` : `${number(options.minimum)} to get in`;
  return to_play.includes(seat) ? `${number(behind)} behind` : "done";
}

/** @param {Race} race @param {number[]} scores @param {number[]} seats @param {import("../../../web/static/players.js").Player[]} players */
export function standings(race, scores, seats, players) {
  const best = Math.max(...seats.map((seat) => scores[seat]));
  const plates = seats.map((seat) =>
    plate(
      players[seat],
      seat,
      seat === race.turn,
      h(
        "span.figures",
        null,
        h("b.score", null, number(scores[seat])),
        " ",
        h("small", null, standing(race, seat, best - scores[seat])),
      ),
      h("span.track", null, h("i", { vars: { done: Math.min(1, scores[seat] / race.options.target) } })),
    ),
  );
  return h(
    "div.standings",
    { key: "standings", role: "group", "aria-label": "Scores", class: { many: seats.length > 4 } },
    race.closer !== null && h("p.banner", { key: "last round" }, `Last round! Beat ${number(best)}.`),
    plates,
  );
}

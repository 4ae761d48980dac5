import { h } from "../../js/dom.js";
import { count, number } from "../../js/words.js";

/** @param {number} many */
export const dice = (many) => count(many, "die", "dice");

/** @param {Server.FarkleView | Server.FarklePadView} race @param {number} seat */
function standing({ closer, to_play, needed_to_win, is_in, options }, seat) {
  if (closer === null)
    return is_in[seat] ? `${number(needed_to_win[seat])} to go` : `${number(options.minimum)} to get in`;
  return to_play.includes(seat) ? `${number(needed_to_win[seat])} to win` : "finished";
}

/** @param {Server.FarkleView | Server.FarklePadView} race @param {number[]} scores @param {number[]} seats @param {(seat: number) => Child} name */
export function standings(race, scores, seats, name) {
  const plates = seats.map((seat) =>
    h(
      "li.plate",
      { class: { "on-turn": seat === race.turn }, "aria-current": seat === race.turn || null },
      name(seat),
      h("b.score", null, number(scores[seat])),
      h("span.track", null, h("i", { vars: { done: Math.min(1, scores[seat] / race.options.target) } })),
      h("small", null, standing(race, seat)),
    ),
  );
  return [
    race.closer !== null &&
      h(
        "p.banner",
        { key: "last round" },
        `Last round! The score to beat is ${number(Math.max(...seats.map((seat) => scores[seat])))}.`,
      ),
    h("ol.standings", { class: { many: seats.length > 2 } }, plates),
  ];
}

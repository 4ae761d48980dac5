import { h } from "../../js/dom.js";
import { card } from "../../js/pieces.js";
import { last } from "../../js/words.js";

/** A trick's event holds its cards by seat. @param {Server.ToldEvent} trick @param {string[]} names */
const trickCards = (trick, names) =>
  h(
    "div.last-trick",
    null,
    trick.cards.map((name, seat) =>
      h(
        "div",
        null,
        card(name),
        h("bdi", null, names[seat]),
        seat === trick.seat && h("span.tag.gold", null, "took it"),
      ),
    ),
  );

/** @param {Server.ToldEvent[]} events @param {string[]} names */
export function lastTrick(events, names) {
  const trick = last(events.filter(({ kind }) => kind === "trick"));
  return trick && [h("h3", null, "The last trick"), trickCards(trick, names)];
}

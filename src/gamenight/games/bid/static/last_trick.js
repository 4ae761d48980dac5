import { h } from "../../../web/static/dom.js";
import { card } from "../../../web/static/pieces.js";
import { player } from "../../../web/static/players.js";
import { last } from "../../../web/static/words.js";

/** A trick's event holds its cards by seat. @param {Server.ToldEvent[]} events */
export const lastTrickIn = (events) => last(events.filter(({ kind }) => kind === "trick"));

/** @param {Table<Server.BidView>} table @param {Server.ToldEvent[]} events */
export function lastTrick({ seats }, events) {
  const trick = lastTrickIn(events);
  const cards = trick?.cards.map((name, seat) =>
    h(
      "div",
      null,
      card(name),
      player(seats[seat]),
      seat === trick.seat && h("span.tag.gold", null, "took it"),
    ),
  );
  return cards && [h("h3", null, "The last trick"), h("div.last-trick", null, cards)];
}

// How the last trick and the last round went.
import { h } from "../../../web/static/dom.js";
import { card } from "../../../web/static/pieces.js";
import { player } from "../../../web/static/players.js";
import { prefs } from "../../../web/static/prefs.js";
import { last, number, signed } from "../../../web/static/words.js";
import { onSharedScreen, screenKind } from "../../../play/static/table/page.js";
import { standing } from "./seating.js";

/** A trick's event holds its cards by seat. @param {Server.ToldEvent[]} events */
const lastTrickIn = (events) => last(events.filter(({ kind }) => kind === "trick"));

/** @param {Table<Server.BidView>} table @param {Server.ToldEvent[]} events */
export function lastTrick({ seats }, events) {
  const trick = lastTrickIn(events);
  const cards = trick?.cards.map((name, seat) =>
    h(
      "div.plate",
      null,
      card(name),
      player(seats[seat]),
      seat === trick.seat && h("span.tag.gold", null, "took it"),
    ),
  );
  return cards && [h("h3", null, "The last trick"), h("div.pieces.last-trick", null, cards)];
}

/** Play goes on while the TV shows this, so its last column follows the next round. @param {Table<Server.BidView>} ended @param {Table<Server.BidView>} now */
export function roundResult(ended, now) {
  const { view, events, seats } = ended;
  const round = view.last_round;
  // Large print on a phone leaves no column for the last trick, so it goes underneath.
  const cramped = prefs().large && !["large", "tv"].includes(screenKind());
  const trick = !cramped && lastTrickIn(events);
  if (!round) return null;
  const rows = seats.map((who, seat) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, player(who)),
      trick && h("td", { class: { won: seat === trick.seat } }, card(trick.cards[seat])),
      h("td", null, round.bids[seat]),
      h("td", null, round.taken[seat]),
      h(
        "td",
        null,
        h(
          "span.tag",
          { class: { good: round.bids[seat] === round.taken[seat] } },
          signed(round.points[seat]),
        ),
      ),
      h("td", null, h("b", null, number(view.scores[seat]))),
      onSharedScreen && h("td.next-bid", null, standing(now.view, seat)),
    ),
  );
  const labels = ["Player", trick && "Last trick", "Bid", "Took", "Points", "Total"];
  const head = h(
    "tr",
    null,
    labels.map((label) => label && h("th", { scope: "col" }, label)),
    onSharedScreen && h("th.next-bid", { scope: "col" }, `Now: round ${now.view.round + 1}`),
  );
  return h(
    "div.panel.paper",
    { class: { stack: cramped } },
    h("table.round-result", null, h("thead", null, head), h("tbody", null, rows)),
    cramped && lastTrick(ended, events),
  );
}

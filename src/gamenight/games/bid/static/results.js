// How the last trick and the last round went.
import { h } from "../../../web/static/dom.js";
import { card } from "../../../web/static/pieces.js";
import { player } from "../../../web/static/players.js";
import { last, number, signed } from "../../../web/static/words.js";
import { onSharedScreen } from "../../../play/static/table/page.js";

/** A trick's event holds its cards by seat. @param {Server.ToldEvent[]} events */
const lastTrickIn = (events) => last(events.filter(({ kind }) => kind === "trick"));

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

/** The TV shows the next round's bids beside it as they come. @param {Table<Server.BidView>} ended @param {Table<Server.BidView>} now */
export function roundResult({ view, events, seats }, now) {
  const round = view.last_round;
  const trick = lastTrickIn(events);
  if (!round) return null;
  const rows = seats.map((who, seat) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, player(who)),
      trick && h("td", { class: { won: seat === trick.seat } }, card(trick.cards[seat])),
      h("td", null, `${round.taken[seat]} of ${round.bids[seat]}`),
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
      onSharedScreen && h("td.next-bid", null, now.view.bids[seat] ?? (seat === now.view.turn ? "…" : "")),
    ),
  );
  const labels = ["Player", trick && "Last trick", "Took", "Points", "Total", onSharedScreen && "Next bid"];
  const head = h(
    "tr",
    null,
    labels.map((label) => label && h("th", { scope: "col" }, label)),
  );
  return h(
    "div.panel.paper",
    null,
    h("table.round-result", null, h("thead", null, head), h("tbody", null, rows)),
  );
}

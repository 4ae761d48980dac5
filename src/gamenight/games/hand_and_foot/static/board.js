// The teams around the stock and the pile: the viewer's own in front, and the others across the table.
import { h } from "../../../web/static/dom.js";
import { cardBack, cardName } from "../../../web/static/pieces.js";
import { plate, player } from "../../../web/static/players.js";
import { count, listing, number, range } from "../../../web/static/words.js";
import { open } from "../../../play/static/table/overlay.js";
import { onSharedScreen } from "../../../play/static/table/page.js";
import { isBook, ownTeam } from "./cards.js";
import { laidCards, othersMelds, ownMelds } from "./melds.js";
import { piles } from "./piles.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

const MOST_BACKS = 12;

/** @param {Server.HandAndFootView} view @param {number} team */
function needs(view, team) {
  if (!view.melds[team].length) return `Needs ${view.minimum} to open`;
  if (view.may_go_out[team]) return "May go out!";
  const [clean, dirty] = view.books_needed[team];
  const wild = view.wild_books_needed[team];
  if (!clean && !dirty && !wild) return `Needs ${view.feet_needed[team]} more in Foot`;
  const books = [clean && `${clean} clean`, dirty && `${dirty} dirty`, wild && `${wild} wild`];
  return `Needs ${books.filter(Boolean).join(", ")} ${(wild || dirty || clean) > 1 ? "books" : "book"}`;
}

/** The cards that a seat holds, and its Foot while that is still face down. @param {Server.HandAndFootView} view @param {number} seat */
function heldFaceDown({ hand_sizes, in_foot }, seat) {
  const held = hand_sizes[seat];
  const label = in_foot[seat]
    ? `${count(held, "card")}, playing the Foot`
    : `${count(held, "card")} in the Hand, and a Foot`;
  return h(
    "span.held",
    { role: "img", "aria-label": label },
    h("span.backs", null, range(Math.min(held, MOST_BACKS)).map(cardBack)),
    h("b", null, held),
    in_foot[seat] ? h("span.tag.in-foot", null, "in Foot") : h("span.foot", null, "Foot"),
  );
}

/** @param {Server.HandAndFootView} view @param {number} team */
const points = (view, team) =>
  h(
    "p.points",
    { class: { below: view.teams[team].length > 2 } },
    h("span", null, h("small", null, "On table "), h("b", null, number(view.on_table[team]))),
    view.round > 0 &&
      h("span", null, h("small", null, " Game "), h("b", null, number(view.scores[view.teams[team][0]]))),
  );

/** @param {HandAndFoot} table @param {number} team @param {boolean} inFront whether its melds can be played on */
function teamArea(table, team, inFront) {
  const { view, seats, events, you } = table;
  const melder = events.filter(({ kind, number }) => kind === "meld" && number === table.number)[0]?.seat;
  const from = melder === undefined ? "" : melder === you ? "placed" : `seat-${melder}`;
  const reds = view.red_threes[team];
  return h(
    "div.team",
    {
      key: team,
      class: { own: inFront },
      role: "group",
      "aria-label": listing(view.teams[team].map((seat) => seats[seat].name)),
    },
    h(
      "div.people",
      null,
      view.teams[team].map((seat) => plate(seats[seat], seat, seat === view.turn, heldFaceDown(view, seat))),
      points(view, team),
      h(
        "p.needs",
        null,
        h("small", null, needs(view, team)),
        reds > 0 && h("span.tag.reds", null, count(reds, "red 3")),
      ),
    ),
    inFront ? ownMelds(table, team, from) : othersMelds(view, team, from),
  );
}

/** Where many sides leave no room, each is a line that opens on a tap. @param {HandAndFoot} table @param {number} team */
function teamLine(table, team) {
  const { view, seats, names } = table;
  const books = view.melds[team].filter(isBook).length;
  const show = () =>
    open(listing(view.teams[team].map((seat) => names[seat])), () =>
      h("div.felt-top.opened", null, teamArea(table.latest(), team, false)),
    );
  return h(
    "button.plate.team-line",
    { key: `line ${team}`, class: { "on-turn": view.teams[team].includes(view.turn ?? -1) }, onclick: show },
    view.teams[team].map((seat) => h("span.member", null, player(seats[seat]), heldFaceDown(view, seat))),
    h("small", null, `${count(books, "book")}, ${number(view.on_table[team])} ▸`),
  );
}

/** A TV has nobody to open a line. */
export const layouts = () => ["spread", "squared", ...(onSharedScreen ? [] : ["lines"])];

/** @param {HandAndFoot} table */
export function board(table) {
  const { view, you } = table;
  const front = you === null ? -1 : ownTeam(view);
  const others = range(view.teams.length)
    .map((step) => (front + 1 + step) % view.teams.length)
    .filter((team) => team !== front);
  return h(
    "div.layout",
    { key: "layout" },
    h(
      "div.others",
      {
        key: "others",
        class: { several: others.length > (front < 0 ? 2 : 1), partners: view.teams[0].length > 1 },
      },
      others.map((team) => [teamArea(table, team, false), !onSharedScreen && teamLine(table, team)]),
    ),
    piles(table),
    front >= 0 && teamArea(table, front, true),
  );
}

/** Every book, spread out. @param {HandAndFoot} table */
export function books({ view, names }) {
  return view.teams.map((seats, team) => {
    const closed = view.melds[team].filter(isBook);
    const cards = closed.map(({ cards }) =>
      h("span.meld", { role: "img", "aria-label": cards.map(cardName).join(", ") }, laidCards(cards)),
    );
    const title = `Books of ${listing(seats.map((seat) => names[seat]))}`;
    return closed.length > 0 && [h("h3", null, title), h("div.melds.opened", null, cards)];
  });
}

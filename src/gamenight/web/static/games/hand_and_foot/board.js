import { h } from "../../js/dom.js";
import { card, cardBack, player, rankName } from "../../js/pieces.js";
import { tap } from "../../js/render.js";
import { count, last, listing, number } from "../../js/words.js";
import { isBook, isWild, stack } from "./cards.js";
import { aimAt } from "./staging.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

const RANK_ORDER = "456789TJQKA";

/** @param {HandAndFoot} table */
function piles({ view, events }) {
  const { top, frozen } = view;
  const discarder = last(events.filter(({ kind }) => kind === "discard"))?.seat;
  const state = frozen ? "❄ frozen" : view.pile_blocked ? "blocked" : "";
  return h(
    "div.piles",
    { key: "piles" },
    h(
      "div.pile",
      { "data-spot": "stock" },
      view.stock_size ? cardBack() : h("span.card.gap"),
      h("p", null, "Stock", h("b", null, view.stock_size)),
    ),
    h(
      "div.pile",
      { "data-spot": "pile", class: { frozen } },
      top
        ? card(top, { key: `${view.pile_size} ${top}`, "data-from": `staged seat-${discarder}` })
        : h("span.card.gap"),
      h("p", null, "Pile", h("b", null, view.pile_size)),
      state && h("span.tag", null, state),
    ),
    h("p.round", null, "Round", h("b", null, `${view.round + 1} of ${view.options.minimums.length}`)),
  );
}

/** @param {Server.HandAndFootView} view @param {number} team */
function needs(view, team) {
  if (!view.melds[team].length) return `Needs ${view.minimum} to open`;
  const [clean, dirty] = view.books_needed[team];
  const alone = view.teams[team].length === 1 && view.options.in_their_foot === "team";
  const lacking = [
    clean && `${clean} clean`,
    dirty && `${dirty} dirty`,
    view.feet_needed[team] && (alone ? "the Foot" : "all in Foot"),
  ];
  return view.may_go_out[team] ? "May go out!" : `To go out: ${lacking.filter(Boolean).join(", ")}`;
}

/** @param {HandAndFoot["selection"]} staged @param {Server.Group} meld @param {boolean} own @param {string} from */
function meldPiece(staged, meld, own, from) {
  const wilds = meld.cards.filter(isWild).length;
  const label = `Meld of ${meld.cards.length} ${rankName(meld.rank)}s, ${count(wilds, "wild")}`;
  const cards = stack(meld.cards, { key: meld.cards.length, "data-from": from });
  if (!own) return h("span.meld", { key: meld.rank, role: "img", "aria-label": label }, cards);
  const aimed = last(staged.groups)?.rank === meld.rank;
  return h(
    "button.piece.meld",
    {
      key: meld.rank,
      "aria-label": label,
      "aria-pressed": aimed,
      onclick: tap(() => aimAt(staged, meld.rank)),
    },
    cards,
  );
}

/** Books of a kind lie close together under one label. @param {Server.Group[]} melds @param {"clean" | "dirty"} kind */
function bookStack(melds, kind) {
  const books = melds.filter((meld) => isBook(meld) && meld.cards.some(isWild) === (kind === "dirty"));
  const label = `${count(books.length, `${kind} book`)}: ${listing(books.map(({ rank }) => `${rankName(rank)}s`))}`;
  const tops = books.map((book) =>
    card(book.cards.find((name) => !isWild(name)) ?? "JK", { key: melds.indexOf(book) }),
  );
  return (
    books.length > 0 &&
    h(
      `span.books.${kind}`,
      { key: kind, role: "img", "aria-label": label },
      tops,
      h("span.ribbon", null, books.length > 1 && `${books.length} `, kind),
    )
  );
}

/** @param {HandAndFoot} table @param {number} team */
function teamArea({ view, selection, seats, events }, team) {
  const own = view.seat !== null && view.teams[team].includes(view.seat);
  const people = view.teams[team].map((seat) =>
    h(
      "span.plate",
      {
        class: { "on-turn": seat === view.turn },
        "aria-current": seat === view.turn || null,
        "data-spot": `seat-${seat}`,
      },
      player(seats[seat]),
      h(
        "small",
        { class: { "in-foot": view.in_foot[seat] } },
        view.hand_sizes[seat]
          ? `${view.hand_sizes[seat]} in ${view.in_foot[seat] ? "Foot" : "Hand"}`
          : "Foot next",
      ),
    ),
  );
  const from = `${own ? "staged " : ""}seat-${last(events.filter(({ kind }) => kind === "meld"))?.seat}`;
  const melds = view.melds[team]
    .filter((meld) => !isBook(meld))
    .sort((a, b) => RANK_ORDER.indexOf(a.rank) - RANK_ORDER.indexOf(b.rank))
    .map((meld) => meldPiece(selection, meld, own, from));
  const reds = view.red_threes[team];
  return h(
    "div.team",
    {
      key: team,
      class: { own },
      role: "group",
      "aria-label": listing(view.teams[team].map((seat) => seats[seat].name)),
    },
    h("div.people", null, people, h("b.score", null, number(view.scores[team]))),
    h("div.melds", null, melds, bookStack(view.melds[team], "clean"), bookStack(view.melds[team], "dirty")),
    h("p.needs", null, needs(view, team), reds > 0 && h("span.reds", null, count(reds, "red 3"))),
  );
}

/** @param {HandAndFoot} table */
export function board(table) {
  const { teams, seat } = table.view;
  return [
    piles(table),
    h(
      "div.teams",
      { key: "teams", class: { many: teams.length > 2 } },
      teams.map((_, step) => teamArea(table, ((seat ?? 0) + step) % teams.length)),
    ),
  ];
}

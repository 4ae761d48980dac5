// The teams around the stock and the pile: the viewer's own in front, and the others across the table.
import { h, memo } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { plate } from "../../../web/static/players.js";
import { count, listing, number, range } from "../../../web/static/words.js";
import { open } from "../../../play/static/table/overlay.js";
import { isWide, onSharedScreen } from "../../../play/static/table/page.js";
import { isBook, latest, ownTeam, plural } from "./cards.js";
import { laidMelds, ownMelds } from "./melds.js";
import { piles } from "./piles.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

/** What a team has, against what going out takes. @param {Server.HandAndFootView} view @param {number} team */
function standing({ melds, meld_kinds, options, minimum }, team) {
  if (!melds[team].length) return `Needs ${minimum} points to open`;
  const made = meld_kinds[team].filter((_, at) => isBook(melds[team][at]));
  const needed = { clean: options.clean_books, dirty: options.dirty_books, wild: options.wild_books };
  const kinds = Object.entries(needed).flatMap(([kind, least]) => {
    const many = made.filter((own) => own.replace("sevens", "clean") === kind).length;
    return many < least ? `${many} of ${least} ${kind}` : many ? `${many} ${kind}` : [];
  });
  return `Books: ${kinds.join(", ") || "none"}`;
}

/** @param {Server.HandAndFootView} view @param {number} team */
function warning({ melds, may_go_out, books_needed, wild_books_needed, feet_needed }, team) {
  if (may_go_out[team]) return h("span.tag.gold", null, "May go out");
  const hasBooks = melds[team].length && ![...books_needed[team], wild_books_needed[team]].some(Boolean);
  return hasBooks ? h("small", null, `${count(feet_needed[team], "Foot", "Feet")} still to pick up`) : null;
}

/** Each book is squared up: red for clean, black for dirty. @param {Server.HandAndFootView} view @param {number} team */
const bookTiles = ({ melds, meld_kinds }, team) =>
  melds[team].map((meld, at) => {
    const kind = meld_kinds[team][at].replace("sevens", "clean");
    const attributes = { key: at, role: "img", "aria-label": `A ${kind} book of ${plural(meld.rank)}` };
    return isBook(meld) && h(`b.book.${kind}`, attributes, meld.rank.replace("T", "10"));
  });

/** @param {HandAndFoot} table @param {number} seat */
function person(table, seat) {
  const { view, seats, you } = table;
  const [held, inFoot] = [view.hand_sizes[seat], view.in_foot[seat]];
  const words = inFoot ? `${held} left in Foot` : held ? count(held, "card") : "Foot is next";
  const from =
    latest(table, "draw")?.seat === seat ? "stock" : latest(table, "take")?.seat === seat && "pile";
  const drawn = from && seat !== you && h("span.card.back.drawn", { key: table.number, "data-from": from });
  return plate(seats[seat], seat, seat === view.turn, h("small", { class: { foot: inFoot } }, words), drawn);
}

/** @param {HandAndFoot} table @param {number} team @param {"own" | "other" | "opened"} place */
function teamArea(table, team, place) {
  const { view, names, you } = table;
  const title = listing(view.teams[team].map((seat) => names[seat]));
  const melder = (latest(table, "meld") ?? latest(table, "take"))?.seat;
  const from = melder !== undefined && melder !== you && `seat-${melder}`;
  const [reds, whole] = [view.red_threes[team], place === "opened"];
  const inFull = whole || isWide();
  const show = () => open(title, () => teamArea(table.latest(), team, "opened"));
  return h(
    `div.team.${place}`,
    { key: team, class: { felt: whole }, role: "group", "aria-label": title },
    h(
      "div.people",
      null,
      view.teams[team].map((seat) => person(table, seat)),
    ),
    place === "own"
      ? ownMelds(table, team, from)
      : laidMelds(
          view.melds[team].filter((meld) => !isBook(meld)),
          from,
        ),
    h(
      "p.needs",
      null,
      h("small", null, standing(view, team)),
      inFull && bookTiles(view, team),
      warning(view, team),
      reds > 0 && h("span.tag.reds", null, count(reds, "red 3")),
      inFull && h("small.so-far", null, `This round so far: ${number(view.on_table[team])}`),
      view.round > 0 &&
        (whole || !table.openScores) &&
        h("small", null, "Score ", h("b", null, number(view.scores[view.teams[team][0]]))),
    ),
    place === "other" &&
      !onSharedScreen &&
      h(
        "button.opens-team",
        { "aria-label": `Look closer at ${title}`, onclick: show },
        icon("chevron-right"),
      ),
  );
}

/** In `lines`, other sides show their melds only on a tap. A TV has nobody to tap. */
export const layouts = () => ["roomy", "tight", ...(onSharedScreen ? [] : ["lines"])];

/** @param {HandAndFoot} table */
export function board(table) {
  const { view, you } = table;
  const front = you === null ? -1 : ownTeam(view);
  const others = range(view.teams.length)
    .map((step) => (front + 1 + step) % view.teams.length)
    .filter((team) => team !== front);
  const kind = { several: others.length > (front < 0 ? 2 : 1), alone: view.teams[0].length === 1 };
  return h(
    "div.layout",
    { key: "layout", class: kind },
    memo(h("div.others", { key: "others" }), [view, table.seats, isWide()], () =>
      others.map((team) => teamArea(table, team, "other")),
    ),
    piles(table),
    front >= 0 && teamArea(table, front, "own"),
  );
}

/** The other sides open on a tap. @param {HandAndFoot} table */
export const recap = (table) => table.you !== null && teamArea(table, ownTeam(table.view), "opened");

// The sheet that lies on the table: each side's total, and its latest rounds. A tap opens the whole sheet.
import { h } from "../../../web/static/dom.js";
import { padPlayers, player } from "../../../web/static/players.js";
import { number, range } from "../../../web/static/words.js";
import { screenKind } from "../table/page.js";
import { state } from "./state.js";

const ROUNDS_IN_A_COLUMN = 6;
const ROUNDS_IN_A_LINE = 3;

/** The sides that are at the table, in the order that they sit. @param {Pad<unknown>} pad */
export const sidesAtTable = ({ order, sheet }) => [
  ...new Set(order.map((seat) => sheet.sides.findIndex((seats) => seats.includes(seat)))),
];

/**
 * A column for each side; or else a line for each; or a line with only the latest round.
 * A first layout is given up early, so it has a second try in smaller type.
 * @param {Pad<unknown>} pad
 */
export function layouts(pad) {
  const mostColumns = ["large", "tv"].includes(screenKind()) ? 8 : 6;
  const columns = sidesAtTable(pad).length <= mostColumns;
  return [...(columns ? ["columns", "columns"] : ["lines"]), "lines", "lines-short"];
}

/** @param {Pad<unknown>} pad @param {number} side */
function rounds({ grid, faults }, side) {
  const firstOf = (/** @type {number} */ shown) => Math.max(0, grid.length - shown);
  return range(ROUNDS_IN_A_COLUMN).map((place) => {
    const row = firstOf(ROUNDS_IN_A_COLUMN) + place;
    const cell = grid[row]?.cells[side];
    const looks = {
      recent: range(ROUNDS_IN_A_LINE).includes(row - firstOf(ROUNDS_IN_A_LINE)),
      latest: row === grid.length - 1,
      ...faultLooks(faults.find(({ slot }) => slot === cell?.slot)),
    };
    const { written = ({ points }) => number(points) } = state.game;
    return h("span.round", { class: looks }, cell?.score ? written(cell.score) : cell?.note);
  });
}

/** @param {Server.SlotFault} [fault] */
export const faultLooks = (fault) => ({ doubted: fault?.counts, uncounted: fault && !fault.counts });

/** @param {Pad<unknown>} pad @param {number} side */
function column(pad, side) {
  const seats = pad.sheet.sides[side];
  const people = padPlayers(pad);
  const { note, onTurn } = state.game.standing?.(pad, side) ?? {};
  return h(
    "li",
    { key: side, "aria-current": (onTurn && pad.status === "playing") || null },
    h(
      "span.who",
      null,
      seats.map((seat) => player(people[seat])),
    ),
    h("b.total", null, number(pad.scores[seats[0]])),
    h("small.standing", null, note),
    rounds(pad, side),
  );
}

/** @param {Pad<unknown>} pad @param {(() => void) | false} openSheet */
export function scores(pad, openSheet) {
  const banner = state.game.banner?.(pad);
  return [
    banner && h("p.banner", { key: "banner" }, banner),
    h(
      "ol.scores",
      { key: "scores" },
      sidesAtTable(pad).map((side) => column(pad, side)),
    ),
    openSheet && h("button.opens-sheet", { "aria-label": "Score sheet", onclick: openSheet }),
  ];
}

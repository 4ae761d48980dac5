// Everyone's total, large. Where there is room, the latest rounds hang under the names as on paper.
import { h } from "../../../web/static/dom.js";
import { colorOf, padPlayers, player } from "../../../web/static/players.js";
import { number, range } from "../../../web/static/words.js";
import { onSharedScreen, screenKind } from "../table/page.js";
import { boxButton } from "./boxes.js";
import { openSide } from "./players.js";
import { state } from "./state.js";
import { currentTurn } from "./turns.js";

/** The sides that are at the table, in the order that they sit. @param {Pad<unknown>} pad */
export const sidesAtTable = ({ order, sheet }) => [
  ...new Set(order.map((seat) => sheet.sides.findIndex((seats) => seats.includes(seat)))),
];

/**
 * With the latest rounds, then without, then with each total beside its note. A first layout is given up
 * early, so `totals` always has a second try: its totals are larger than `tight`'s even in smaller type.
 * @param {Pad<unknown>} pad
 */
export const layouts = (pad) => [showsRounds(pad) ? "rounds" : "totals", "totals", "tight"];

/** With more columns than this, the totals would be too small. @param {Pad<unknown>} pad */
const showsRounds = (pad) => sidesAtTable(pad).length <= 4;

/** @param {number} sides */
function columns(sides) {
  if (onSharedScreen) return sides <= 4 ? 2 : sides <= 9 ? 3 : 4;
  if (screenKind() === "large") return sides <= 8 ? 2 : 3;
  return sides <= 2 ? 1 : 2;
}

/** @param {Pad<unknown>} pad @param {number} side */
function plate(pad, side) {
  const seats = pad.sheet.sides[side];
  const people = padPlayers(pad);
  const { note, onTurn, done } = state.game.standing(pad, side);
  return h(
    `${onSharedScreen ? "div" : "button"}.plate`,
    {
      class: { "on-turn": onTurn && pad.status === "playing" },
      "aria-current": onTurn || null,
      vars: { color: colorOf(pad.badges[seats[0]]), done: Math.min(1, done ?? 1) },
      onclick: !onSharedScreen && (() => openSide(pad, side)),
    },
    h(
      "span.who",
      null,
      seats.map((seat) => player(people[seat])),
    ),
    h("span.figures", null, h("b.total", null, number(pad.scores[seats[0]])), h("small", null, note)),
  );
}

/** @param {Pad<unknown>} pad */
export function scores(pad) {
  const sides = sidesAtTable(pad);
  const kind = screenKind();
  const shown = !showsRounds(pad) ? 0 : kind === "large" ? 5 : kind === "phone" ? 3 : 4;
  const rows = range(shown).map((place) => Math.max(0, pad.grid.length - shown) + place);
  const banner = state.game.banner?.(pad);
  // The box for the turn being played is filled in by the controls beside it.
  const isShown = (/** @type {number} */ row, /** @type {number} */ side) =>
    row < pad.grid.length && pad.grid[row].cells[side]?.slot !== currentTurn()?.slot;
  const column = (/** @type {number} */ side) =>
    h(
      "li",
      { key: side },
      plate(pad, side),
      h(
        "div.rounds",
        null,
        rows.map((row) => h("div", { key: row }, isShown(row, side) && boxButton(pad, row, side))),
      ),
    );
  return [
    banner && h("p.banner", { key: "banner" }, banner),
    h(
      "ol.scores",
      {
        key: "scores",
        vars: { sides: sides.length, columns: columns(sides.length) },
      },
      sides.map(column),
    ),
  ];
}

// The dice where they fell, and those that have been kept, roll by roll.
import { h } from "../../../web/static/dom.js";
import { die } from "../../../web/static/pieces.js";
import { player } from "../../../web/static/players.js";
import { last, number, range, sum } from "../../../web/static/words.js";
import { tap } from "../../../play/static/table/render.js";
import { chosen, dice, placesOf, turnTotal } from "./dice.js";

/** @typedef {import("./dice.js").Farkle} Farkle */

const MOST_ROLLS_SHOWN = 6;
/** What happened to a roll, said of someone else and said to its player. @type {Record<string, [string, string] | undefined>} */
const STAMPS = {
  farkle: ["farkled!", "farkled!"],
  "free-roll": ["has a free roll!", "have a free roll!"],
  "hot-dice": ["has hot dice!", "have hot dice!"],
  bank: ["banked.", "banked."],
};

/** From −1 to 1, and the same on every screen. @param {...number} seeds */
const scatter = (...seeds) =>
  Math.sin(seeds.reduce((mixed, seed) => mixed * 7.31 + seed * 3.77, 1)).toFixed(2);

/** @param {Farkle} table */
function rollOff({ lots, seats, names, view, you }) {
  const rounds = lots.map((rolled, round) =>
    h(
      "div.roll-off",
      null,
      round > 0 && h("p", null, "A tie, so again:"),
      Object.entries(rolled).map(([seat, face]) => h("div", null, die(face), player(seats[Number(seat)]))),
    ),
  );
  const starter =
    view.turn === you
      ? "You rolled highest and start."
      : `${names[view.turn ?? 0]} rolled highest and starts.`;
  return h(
    "div.tray.opening",
    { key: "roll-off", role: "group", "aria-label": "Who starts" },
    h("p", null, h("b", null, starter)),
    rounds,
  );
}

/** The latest roll stays on the felt, so that a farkle or a bot's choice can be seen. @param {Farkle} table */
function tray({ view, selection, events, myTurn, names, you }) {
  const rolled = last(events.filter((event) => event.dice.length && event.kind !== "keep"));
  const since = rolled ? events.slice(events.indexOf(rolled)) : [];
  const kept = since.find(({ kind }) => kind === "keep");
  const roll = (view.stakes && !view.kept.length && !view.roll.length ? null : rolled?.dice) ?? [];
  const up = kept ? placesOf(kept.dice, roll) : selection.picked;
  const pieces = roll.map((face, place) => {
    const scores = view.choices.some((choice) => choice.dice.includes(face));
    const picked = up.includes(place);
    const toggle = () => {
      selection.picked = picked ? up.filter((other) => other !== place) : [...up, place];
      selection.suggested = "";
    };
    const seed = (rolled?.number ?? 0) * 6 + place;
    return h(
      "button.piece",
      {
        key: `${rolled?.number} ${place}`,
        class: { idle: !scores && !picked },
        vars: { place, x: scatter(seed, 1), y: scatter(seed, 2), turn: scatter(seed, 3) },
        "aria-label": `Die ${face}`,
        "aria-pressed": picked,
        disabled: !(myTurn && view.phase === "keep" && scores),
        onclick: tap(toggle),
      },
      die(face),
    );
  });
  const stamp = roll.length > 0 && last(since.filter(({ kind }) => STAMPS[kind]));
  const words =
    stamp &&
    (stamp.seat === you
      ? `You ${STAMPS[stamp.kind]?.[1]}`
      : `${names[stamp.seat ?? 0]} ${STAMPS[stamp.kind]?.[0]}`);
  return h(
    "div.tray",
    { key: "tray", "data-spot": "roll" },
    h(
      "div.roll",
      null,
      roll.length ? pieces : range(view.dice_left).map(() => h("span.piece", null, h("span.die.blank"))),
    ),
    stamp && h(`p.stamp.${stamp.kind}`, { key: `${rolled?.number} ${stamp.kind}` }, words),
  );
}

/** @param {string} spec @param {string | number} key @param {Child} what @param {number} points */
const keptGroup = (spec, key, what, points) =>
  h(spec, { key, "data-from": "roll" }, what, h("b", null, number(points)));

/** @param {Farkle} table */
function keptDice(table) {
  const { view } = table;
  const hidden = Math.max(0, view.kept.length - MOST_ROLLS_SHOWN);
  const earlier = sum(view.kept_points.slice(0, hidden));
  const choice = chosen(table);
  /** @param {number[]} faces */
  const row = (faces) => faces.map((face) => die(face));
  return h(
    "div.kept",
    { role: "group", "aria-label": "Kept this turn" },
    view.stakes > 0 && keptGroup("span.group", "stakes", "Stakes", view.stakes),
    hidden > 0 && keptGroup("span.group", "earlier", "Earlier", earlier),
    view.kept.map(
      (faces, at) => at >= hidden && keptGroup("span.group", at, row(faces), view.kept_points[at]),
    ),
    choice && keptGroup("span.group.picked", "picked", row(choice.dice), choice.points),
  );
}

/** @param {Farkle} table */
function tally(table) {
  const { view, names, you, selection } = table;
  if (view.offer) {
    const who = view.turn === you ? "You are" : `${names[view.turn ?? 0]} is`;
    const offer = `${who} offered ${number(view.offer.points)} and ${dice(view.offer.dice ?? 0)}.`;
    return h(
      "div.tally.offer",
      { key: "tally" },
      h("p.total", null, h("b", null, "High Stakes")),
      h("p", null, offer),
    );
  }
  const choice = chosen(table);
  const total = turnTotal(table);
  const short = view.least_bank - total;
  const clash = selection.picked.length > 0 && !choice;
  const remarks = [
    clash && "Those dice do not score together.",
    choice?.dice_left === 6 && "Hot dice!",
    !clash && short > 0 && `${number(short)} more to ${view.is_in[view.turn ?? 0] ? "bank" : "get in"}.`,
    view.farkle_penalty && `A third farkle costs ${number(view.farkle_penalty)}.`,
  ];
  return h(
    "div.tally",
    { key: "tally" },
    keptDice(table),
    h(
      "div.running",
      { role: "status" },
      h("p.total", null, "This turn ", h("b", null, number(total))),
      " ",
      h("p", null, remarks.filter(Boolean).join(" ")),
    ),
  );
}

/** @param {Farkle} table */
export const felt = (table) =>
  h("div.turn", { key: "turn" }, table.lots.length ? rollOff(table) : [tray(table), tally(table)]);

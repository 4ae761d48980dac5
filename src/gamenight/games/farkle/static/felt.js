// The dice where they fell, those that have been set aside, and what the turn is worth.
import { h } from "../../../web/static/dom.js";
import { die } from "../../../web/static/pieces.js";
import { count, last, number, range, sum, without } from "../../../web/static/words.js";
import { tap } from "../../../play/static/table/render.js";
import { chosen, dice, placesOf, turnTotal } from "./dice.js";

/** @typedef {import("./dice.js").Farkle} Farkle */

/** What happened to a roll, said of someone else and said to its player. @type {Record<string, [string, string] | undefined>} */
const STAMPS = {
  farkle: ["farkled!", "farkled!"],
  "free-roll": ["has a free roll!", "have a free roll!"],
  "hot-dice": ["has hot dice!", "have hot dice!"],
  bank: ["banked.", "banked."],
};
/** Where one to six dice land, in percent across and down. However they turn, no two touch. */
const LANDINGS = [
  "50,50",
  "32,42 68,58",
  "25,40 63,26 56,74",
  "28,29 64,22 37,77 73,69",
  "17,34 50,21 83,37 31,78 66,78",
  "15,34 47,21 80,25 21,79 53,68 85,79",
].map((places) => places.split(" ").map((place) => place.split(",").map(Number)));

/** The same on every screen. @param {number} many @param {number} place @param {number} roll which of the game's */
function landing(many, place, roll) {
  const [x, y] = LANDINGS[many - 1][place];
  const turn = Math.round(24 * Math.sin(roll * 7.31 + place * 2.4));
  return { x: `${x}%`, y: `${Math.sin(roll * 3.77) < 0 ? 100 - y : y}%`, turn: `${turn}deg` };
}

/** Tells like things apart, as "the second 4". @template T @param {T[]} all @param {number} at */
const nth = (all, at) => `${all[at]}-${all.slice(0, at).filter((other) => other === all[at]).length}`;

/** @param {Farkle} table */
function rollOff({ lots, names, view, you }) {
  const rounds = lots.map((rolled, round) => {
    const faces = Object.values(rolled);
    return [
      round > 0 && h("p", null, "A tie, so they rolled again:"),
      h(
        "div.roll-off",
        { class: { deciding: round === lots.length - 1 && faces.length <= 4 } },
        Object.entries(rolled).map(([seat, face]) =>
          h(
            "div",
            { class: { highest: face === Math.max(...faces) } },
            die(face),
            h("small", null, names[Number(seat)]),
          ),
        ),
      ),
    ];
  });
  const starter =
    view.turn === you
      ? "You rolled highest and start."
      : `${names[view.turn ?? 0]} rolled highest and starts.`;
  return h(
    "div.opening",
    { key: "roll-off", role: "group", "aria-label": "Who starts" },
    h("b", null, starter),
    rounds,
  );
}

/** The latest roll stays on the felt, so that a farkle or a bank can be seen. @param {Farkle} table */
function thrown({ view, selection, events, myTurn, names, you }) {
  const rolled = last(events.filter((event) => event.dice.length && event.kind !== "keep"));
  const since = rolled ? events.slice(events.indexOf(rolled)) : [];
  const kept = since.find(({ kind }) => kind === "keep");
  const roll = (view.stakes && !view.kept.length && !view.roll.length ? null : rolled?.dice) ?? [];
  const up = kept ? placesOf(kept.dice, roll) : selection.picked;
  // Hot dice are all rolled again, so they stay.
  const gone = kept && view.kept.length > 0 && view.dice_left < 6 ? up : [];
  const spots = roll.map((face, place) => `${up.includes(place) ? "picked" : "die"}-${face}`);
  const pieces = roll.map((face, place) => {
    const scores = view.choices.some((choice) => choice.dice.includes(face));
    const picked = up.includes(place);
    const toggle = () => {
      selection.picked = picked ? up.filter((other) => other !== place) : [...up, place];
      selection.suggested = "";
    };
    return h(
      "button.piece",
      {
        key: `${rolled?.number} ${place}`,
        class: { idle: view.phase === "keep" && !scores },
        vars: landing(roll.length, place, rolled?.number ?? 0),
        hidden: gone.includes(place),
        "data-spot": nth(spots, place),
        "aria-label": `Die ${face}`,
        "aria-pressed": picked,
        disabled: !(myTurn && view.phase === "keep" && scores),
        onclick: tap(toggle),
      },
      die(face),
    );
  });
  /** @param {number} place */
  const blank = (place) => h("span.piece", { vars: landing(view.dice_left, place, 0) }, h("span.die.blank"));
  const stamp = roll.length > 0 && last(since.filter(({ kind }) => STAMPS[kind]));
  const words =
    stamp &&
    (stamp.seat === you
      ? `You ${STAMPS[stamp.kind]?.[1]}`
      : `${names[stamp.seat ?? 0]} ${STAMPS[stamp.kind]?.[0]}`);
  return h(
    "div.throw",
    { key: "throw" },
    h("div.roll", null, roll.length ? pieces : range(view.dice_left).map(blank)),
    stamp && h(`p.banner.stamp.${stamp.kind}`, null, words),
  );
}

/** The dice that are out of play, roll by roll. Stakes, and hot dice that went back in, leave only their points. @param {Server.FarkleView} view */
function setAside({ kept, kept_points, dice_left, points }) {
  const isOut = (/** @type {number} */ at) => kept.slice(at).flat().length <= 6 - dice_left;
  const out = range(kept.length).filter(isOut);
  const earlier = points - sum(out.map((at) => kept_points[at]));
  const groups = out.map((at) =>
    h(
      "span.group",
      { key: at },
      kept[at].map((face, place) =>
        die(face, { "data-from": `picked-${nth(kept[at], place)} die-${nth(kept[at], place)}` }),
      ),
    ),
  );
  return h(
    "div.kept",
    { key: "kept" },
    h("small", null, "Set aside"),
    earlier > 0 && h("small.pill", null, `${number(earlier)} points`),
    points ? groups : h("span.die.blank"),
  );
}

/** What the turn lacks, or has reached. @param {Farkle} table */
function progress(table) {
  const { view, selection } = table;
  const total = turnTotal(table);
  if (selection.picked.length && !chosen(table)) {
    const picked = selection.picked.map((place) => view.roll[place]);
    const whole = view.choices.filter((choice) => !without(picked, choice.dice).length);
    const lacking = Math.min(...whole.map((choice) => choice.dice.length - picked.length));
    return whole.length
      ? `Those do not score yet. Tap ${count(lacking, "more die", "more dice")}.`
      : "Those dice do not score together.";
  }
  if (total < view.least_bank) {
    const goal = view.is_in[view.turn ?? 0] ? "bank" : "get in";
    return total
      ? `${number(view.least_bank - total)} more to ${goal}.`
      : `Score ${number(view.least_bank)} in one turn to ${goal}.`;
  }
  const short = view.needed_to_win[view.turn ?? 0] - total;
  const target = number(view.options.target);
  if (view.closer === null)
    return short > 0 ? `${number(short)} more to reach ${target}.` : `Enough to reach ${target}!`;
  if (short === 1) return "Tied with the leader.";
  return short > 0 ? `${number(short - 1)} behind the leader.` : "Enough to take the lead!";
}

/** @param {string} label @param {number} points @param {(string | false | 0 | null)[]} remarks */
const worth = (label, points, remarks) => [
  h("p.total", { key: "total", role: "status" }, h("small", null, label), " ", h("b", null, number(points))),
  " ",
  h("p.remark", { key: "remark", role: "status" }, remarks.filter(Boolean).join(" ")),
];

/** @param {Farkle} table @param {Server.Offer} offer */
export function offerWords({ view, names, you }, offer) {
  const seat = view.turn ?? 0;
  const banker = (seat + names.length - 1) % names.length;
  const start = `may start from ${number(offer.points)} with ${dice(offer.dice ?? 0)}`;
  const safe = banker === you ? "You lose nothing" : `${names[banker]} loses nothing`;
  return `${seat === you ? "You" : names[seat]} ${start}. ${safe}.`;
}

/** @param {Farkle} table */
function tally(table) {
  const { view } = table;
  if (view.offer) return worth("High Stakes", view.offer.points, [offerWords(table, view.offer)]);
  return [
    setAside(view),
    worth("This turn", turnTotal(table), [
      chosen(table)?.dice_left === 6 && "Hot dice!",
      progress(table),
      view.farkle_penalty && `A third farkle costs ${number(view.farkle_penalty)}.`,
    ]),
  ];
}

/** @param {Farkle} table */
export const felt = (table) =>
  table.lots.length
    ? rollOff(table)
    : h("div.turn", { key: "turn" }, thrown(table), table.view.turn !== null && tally(table));

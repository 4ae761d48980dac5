import { h } from "../../js/dom.js";
import { startTable } from "../../js/online/start.js";
import { confirm } from "../../js/overlay.js";
import { die, player } from "../../js/pieces.js";
import { action, tap } from "../../js/render.js";
import { last, number, range } from "../../js/words.js";
import { dice, standings } from "./standings.js";
import { tips } from "./tips.js";
/** `picked` holds the places in the roll of the dice that are picked up.
 * @typedef {Table<Server.FarkleView, {picked: number[]}>} Farkle */

const emptySelection = () => ({ picked: /** @type {number[]} */ ([]) });

/** @param {number[]} faces @param {number[]} roll */
function placesOf(faces, roll) {
  /** @type {number[]} */
  const places = [];
  for (const face of faces)
    places.push(roll.findIndex((rolled, place) => rolled === face && !places.includes(place)));
  return places;
}

/** @param {Farkle} table @param {string} move */
function select({ view, selection }, move) {
  const [verb, ...faces] = move.split(" ");
  if (verb === "keep") selection.picked = placesOf(faces.map(Number), view.roll);
}

/** @param {Farkle} table */
function chosen({ view: { roll, choices }, selection: { picked } }) {
  const faces = picked
    .map((place) => roll[place])
    .sort()
    .join();
  return choices.find((choice) => choice.dice.join() === faces);
}

/** @param {Farkle} table */
function prompt({ view }) {
  if (view.phase === "start") return view.offer ? "take the stakes?" : "roll the dice";
  return {
    keep: "tap dice to keep",
    decide: "bank or roll",
    roll: view.roll.length ? "a free roll!" : "roll again",
  }[view.phase];
}

/** @param {Farkle} table */
function board({ view, seats }) {
  return standings(view, view.scores, range(seats.length), (seat) => player(seats[seat]));
}

/** @param {Farkle} table */
function rollOff({ lots, names, view }) {
  const rounds = lots.map((rolled, round) =>
    h(
      "div.roll-off",
      null,
      round > 0 && h("p", null, "A tie, so again:"),
      Object.entries(rolled).map(([seat, face]) =>
        h("div", null, die(face), h("bdi", null, names[Number(seat)])),
      ),
    ),
  );
  return h(
    "div.tray.opening",
    { key: "roll-off", tabindex: 0, role: "group", "aria-label": "The roll-off" },
    h("p", null, `${names[view.turn ?? 0]} rolled highest and starts.`),
    rounds,
  );
}

/** The latest roll stays on the table, so that a farkle or a bot's choice can be seen. @param {Farkle} table */
function tray({ view, selection, events, myTurn, names }) {
  const { picked } = selection;
  const rolled = last(events.filter((event) => event.dice.length && event.kind !== "keep"));
  const since = rolled ? events.slice(events.indexOf(rolled)) : [];
  const kept = since.find(({ kind }) => kind === "keep");
  const roll = (view.stakes && !view.kept.length && !view.roll.length ? null : rolled?.dice) ?? [];
  const up = kept ? placesOf(kept.dice, roll) : myTurn ? picked : [];
  const choosing = myTurn && view.phase === "keep";
  const pieces = roll.map((face, place) => {
    const toggle = tap(
      () =>
        (selection.picked = picked.includes(place)
          ? picked.filter((other) => other !== place)
          : [...picked, place]),
    );
    const scores = view.choices.some((choice) => choice.dice.includes(face));
    return h(
      "button.piece",
      {
        key: `${rolled?.number} ${place}`,
        class: { idle: !scores && !up.includes(place) },
        vars: { place },
        "aria-label": `Die ${face}`,
        "aria-pressed": up.includes(place),
        disabled: !(choosing && scores),
        onclick: toggle,
      },
      die(face),
    );
  });
  const stamps = /** @type {Record<string, string>} */ ({
    farkle: "farkled!",
    "free-roll": "has a free roll!",
    "hot-dice": "has hot dice!",
    bank: "banked",
  });
  const stamp = roll.length > 0 && last(since.filter(({ kind }) => kind in stamps));
  return h(
    "div.tray",
    { key: "tray" },
    h(
      "div.roll",
      null,
      roll.length ? pieces : range(view.dice_left).map(() => h("span.piece", null, h("span.die.blank"))),
    ),
    stamp &&
      h(
        `p.stamp.${stamp.kind}`,
        { key: `${rolled?.number} ${stamp.kind}` },
        `${names[stamp.seat ?? 0]} ${stamps[stamp.kind]}`,
      ),
  );
}

/** @param {Farkle} table */
function tally(table) {
  const { view, myTurn, names } = table;
  const { picked } = table.selection;
  const choice = myTurn ? chosen(table) : undefined;
  const total = view.points + (choice?.points ?? 0);
  const short = view.is_in[view.turn ?? 0] ? 0 : view.options.minimum - total;
  if (view.offer) {
    const offered = `${number(view.offer.points)} and ${dice(view.offer.dice ?? 0)}`;
    return h(
      "div.tally",
      null,
      h("p", null, h("b", null, "High Stakes")),
      h("p", null, `${names[view.turn ?? 0]} is offered ${offered}.`),
    );
  }
  const remarks = [
    myTurn &&
      picked.length > 0 &&
      (choice ? `These dice: ${number(choice.points)}.` : "Those dice do not score together."),
    choice?.dice_left === 6 && "Hot dice!",
    short > 0 && (choice || !picked.length) && `${number(short)} more to get in.`,
    view.stakes > 0 && !picked.length && `Includes ${number(view.stakes)} stakes.`,
  ];
  const kept = view.kept.flat().slice(-6);
  return h(
    "div.tally",
    null,
    h(
      "p",
      null,
      "This turn ",
      h("b", null, number(total)),
      kept.length > 0 &&
        h(
          "span.pieces",
          { role: "group", "aria-label": "Kept" },
          kept.map((face) => die(face)),
        ),
    ),
    h("p", { role: "status" }, remarks.filter(Boolean).join(" ")),
  );
}

/** @param {Farkle} table */
function actions(table) {
  const { view, move, myTurn } = table;
  if (myTurn && view.offer) {
    return [
      action("button.big", ["Start afresh", h("small", null, "with 6 dice")], () => move("roll")),
      action(
        "button.primary.big",
        [
          "Take the stakes",
          h("small", null, `${number(view.offer.points)}, roll ${dice(view.offer.dice ?? 0)}`),
        ],
        () => move("stakes", "roll"),
      ),
    ];
  }
  const choice = myTurn ? chosen(table) : undefined;
  const keeping = view.phase === "keep";
  const total = view.points + (choice?.points ?? 0);
  /** @param {string} next */
  const go = (next) => (choice ? move(`keep ${choice.dice.join(" ")}`, next) : move(next));
  const losing = view.closer !== null && total < view.needed_to_win[view.turn ?? 0] - 1;
  const bank = () =>
    losing
      ? confirm(
          "Bank and lose?",
          "This is your last turn, and that total does not catch the leader.",
          "Bank anyway",
          () => go("bank"),
        )
      : go("bank");
  const won = view.to_play.length === 1 && total >= view.needed_to_win[view.turn ?? 0];
  const roll = () =>
    mayBank && won
      ? confirm("Roll again?", "Banking now wins the game.", "Roll anyway", () => go("roll"))
      : go("roll");
  const left = keeping ? choice?.dice_left : view.dice_left;
  const mayBank = myTurn && (keeping ? choice?.may_bank : view.phase === "decide");
  return [
    action("button.big", mayBank ? `Bank ${number(total)}` : "Bank", mayBank && bank),
    action(
      "button.primary.big",
      myTurn && left ? `Roll ${dice(left)}` : "Roll",
      myTurn && Boolean(left) && roll,
    ),
  ];
}

/** @param {Farkle} table */
function dock(table) {
  return [
    table.lots.length ? rollOff(table) : tray(table),
    tally(table),
    table.seated && h("div.actions", null, actions(table)),
  ];
}

startTable({ emptySelection, select, prompt, board, dock, tips });

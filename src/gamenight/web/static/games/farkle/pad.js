import { h } from "../../js/dom.js";
import { startPad } from "../../js/pad/start.js";
import { close, open } from "../../js/overlay.js";
import { draftFor } from "../../js/pad/controls.js";
import { padPlayers } from "../../js/players.js";
import { die } from "../../js/pieces.js";
import { action, tap } from "../../js/render.js";
import { page } from "../../js/state.js";
import { last, number, range, sum } from "../../js/words.js";
import { openCoach } from "./pad_coach.js";
import { dice, standings } from "./standings.js";

/** @typedef {Partial<Server.TurnTaken & Server.Joining & Server.Leaving>} Entry */
/** @typedef {Pad<Server.FarklePadView, Entry, {prefersDice: boolean}>} FarkleScorepad */
/** `rolls` holds the dice kept from each roll, while they are being tapped in instead of typed.
 * @typedef {{seat: number, typed: string, stakes: boolean, diceLeft: number | null, rolls: number[][] | null}} Draft */

const DICE = 6;

const firstQuestion = "Who starts?";

/** @param {FarkleScorepad} pad */
const nextSlot = ({ slots }) =>
  String(Math.max(-1, ...Object.keys(slots).map(Number).filter(Number.isInteger)) + 1);

/** @param {FarkleScorepad} pad @returns {[string, string]} */
function prompt({ view, names, lines }) {
  const need =
    view.closer !== null
      ? `: ${number(view.needed_to_win[view.turn])} to win`
      : view.is_in[view.turn]
        ? ""
        : `: ${number(view.options.minimum)} to get in`;
  return [`${names[view.turn]}’s turn${need}`, last(lines)?.text ?? "Enter what the turn scored."];
}

/** @param {FarkleScorepad} pad */
const board = (pad) => standings(pad.view, pad.scores, pad.view.playing, padPlayers(pad));

/** @param {FarkleScorepad} pad @param {string} slot */
function describe({ slots, names }, slot) {
  const { join, leave, seat, points, stakes } = slots[slot] ?? {};
  if (join) return `${join} joins`;
  const who = names[leave ?? seat ?? -1] ?? "Someone";
  if (leave !== undefined) return `${who} leaves`;
  return `${who} ${stakes ? "takes the stakes and " : ""}${points ? `${stakes ? "adds" : "banks"} ${number(points)}` : "farkles"}`;
}

/** @param {Server.FarklePadView} view @param {number[]} kept */
const worth = (view, kept) => view.keeps[[...kept].sort().join("")] ?? 0;

/** How many dice are left after these rolls, with six again on hot dice. @param {number} start @param {number[][]} rolls */
const diceAfter = (start, rolls) => rolls.reduce((left, kept) => left - kept.length || DICE, start);

/** @param {FarkleScorepad} pad @param {Draft} draft */
function digits({ local }, draft) {
  /** @param {string} key @param {string} [spec] */
  const digit = (key, spec = "button") =>
    h(
      spec,
      {
        "data-repeats": "",
        onclick: tap(() => (draft.typed = (draft.typed + key).replace(/^0+/, "").slice(0, 6))),
      },
      key,
    );
  return [
    ...[..."123"].map((key) => digit(key)),
    h(
      "button",
      {
        "data-repeats": "",
        "aria-label": "Delete",
        onclick: tap(() => (draft.typed = draft.typed.slice(0, -1))),
      },
      "⌫",
    ),
    ...[..."456", "50", ..."789", "00"].map((key) => digit(key)),
    h("button.aside", { onclick: tap(() => ([draft.rolls, local.prefersDice] = [[[]], true])) }, "Dice"),
    digit("0", "button.wide"),
  ];
}

/** @param {FarkleScorepad} pad @param {Draft} draft @param {number[][]} rolls @param {number} start */
function faces({ view, local }, draft, rolls, start) {
  const [kept, rolled] = [last(rolls) ?? [], diceAfter(start, rolls.slice(0, -1))];
  const face = (/** @type {number} */ pips) =>
    h(
      "button.face",
      {
        "data-repeats": "",
        "aria-label": `Keep a ${pips}`,
        disabled: kept.length >= rolled,
        onclick: tap(() => kept.push(pips)),
      },
      die(pips),
    );
  return [
    [1, 2, 3].map(face),
    h(
      "button",
      {
        "data-repeats": "",
        "aria-label": "Delete",
        onclick: tap(() => kept.pop() ?? (rolls.length > 1 && rolls.pop())),
      },
      "⌫",
    ),
    [4, 5, 6].map(face),
    h("button.aside", { disabled: !worth(view, kept), onclick: tap(() => rolls.push([])) }, "Next roll"),
    h("button.aside", { onclick: tap(() => ([draft.rolls, local.prefersDice] = [null, false])) }, "Keypad"),
    h("span.wide"),
  ];
}

/** @param {FarkleScorepad} pad @param {string} slot */
function form(pad, slot) {
  const { view, names } = pad;
  const written = pad.slots[slot];
  if (written && !("points" in written)) return { dock: null };
  /** @type {Draft} */
  const draft = draftFor(pad, slot, () => ({
    // An entry that is out of turn can only be mended by giving it to whoever's turn it was.
    seat: (slot === pad.snag?.slot ? null : written?.seat) ?? view.turn,
    typed: String(written?.points || ""),
    stakes: written?.stakes ?? false,
    diceLeft: written?.dice_left ?? null,
    rolls: pad.local.prefersDice && !written ? [[]] : null,
  }));
  if (!written) Object.assign(draft, { seat: view.turn, stakes: draft.stakes && view.offer !== null });
  const offer = written ? null : view.offer;
  const start = draft.stakes ? offer?.dice : DICE;
  const rolls = draft.rolls?.filter((kept) => kept.length);
  const scores = rolls?.every((kept) => worth(view, kept)) ?? true;
  const points = rolls ? sum(rolls.map((kept) => worth(view, kept))) : Number(draft.typed);
  const diceLeft = rolls ? (start ? diceAfter(start, rolls) : null) : draft.diceLeft;
  const total = points + (draft.stakes ? (offer?.points ?? 0) : 0);

  /** @param {number} banked */
  const save = (banked) =>
    pad.write(slot, {
      seat: draft.seat,
      points: banked,
      stakes: draft.stakes,
      dice_left: banked ? diceLeft : null,
    });
  const stakesLabel = offer
    ? `Take the stakes: ${number(offer.points)}${offer.dice ? `, ${dice(offer.dice)}` : ""}`
    : "Took the stakes";
  const stakes =
    view.options.high_stakes &&
    (offer || written) &&
    h(
      "button.stakes",
      { key: "stakes", "aria-pressed": draft.stakes, onclick: tap(() => (draft.stakes = !draft.stakes)) },
      draft.stakes && "✓ ",
      stakesLabel,
    );
  const leftOver = range(DICE - 1).map((n) =>
    h(
      "button.chip",
      {
        "aria-label": `${dice(n + 1)} left`,
        "aria-pressed": draft.diceLeft === n + 1,
        onclick: tap(() => (draft.diceLeft = draft.diceLeft === n + 1 ? null : n + 1)),
      },
      n + 1,
    ),
  );
  const coach = () => openCoach(draft.stakes, scores ? points : 0, diceLeft);
  return {
    dock: [
      stakes,
      h(
        "div.amount",
        { key: "amount", role: "status" },
        draft.rolls
          ? h(
              "span.pieces",
              null,
              last(draft.rolls)?.map((face) => die(face)),
            )
          : h("span.player", null, h("bdi", null, names[draft.seat])),
        scores ? draft.stakes && h("small", null, "stakes +") : h("small", null, "not scoring yet"),
        h("b", null, number(points)),
      ),
      h(
        "div.keypad",
        { key: `keys ${!rolls}` },
        draft.rolls ? faces(pad, draft, draft.rolls, start ?? DICE) : digits(pad, draft),
        h("button.aside", { disabled: Boolean(written), onclick: coach }, "Coach"),
      ),
      view.options.high_stakes &&
        !rolls &&
        h("div.dice-left", { key: "left" }, h("span", null, "Dice left (optional)"), leftOver),
      h(
        "div.actions",
        { key: "actions" },
        action("button.big", "Farkle", () => save(0)),
        action(
          "button.primary.big",
          points && !(written && draft.stakes) ? `Bank ${number(total)}` : "Bank",
          points > 0 && scores && (() => save(points)),
        ),
      ),
    ],
  };
}

/** @param {FarkleScorepad} pad */
function menu(pad) {
  const { view, names } = pad;
  /** @param {Entry} value */
  const write = (value) => (close(), pad.write(nextSlot(pad), value));

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = new FormData(/** @type {HTMLFormElement} */ (event.target));
    write({ join: String(typed.get("name")), before: Number(typed.get("before")) });
  }
  const joining = () =>
    h(
      "form.stack",
      { onsubmit },
      h(
        "label.field",
        null,
        "Their name",
        h("input", { name: "name", required: true, maxlength: 40, autocomplete: "off", dir: "auto" }),
      ),
      h(
        "label.field",
        null,
        "They play just before",
        h(
          "select",
          { name: "before" },
          view.playing.map((seat) => h("option", { value: seat }, names[seat])),
        ),
      ),
      h("button.primary", null, "Add them"),
    );
  const leaving = () =>
    view.playing.map((seat) => action("button", names[seat], () => write({ leave: seat })));
  return h(
    "div.buttons",
    null,
    h("button", { onclick: () => open("Someone joins", joining) }, "Someone joins"),
    h("button", { onclick: () => open("Who is leaving?", leaving) }, "Someone leaves"),
    h("a.button", { href: `/t/${page.code}/strategy` }, "Strategy card"),
  );
}

startPad({ firstQuestion, local: { prefersDice: false }, nextSlot, prompt, board, form, describe, menu });

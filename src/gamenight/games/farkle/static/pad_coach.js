// Asking the coach about real dice.
import { h } from "../../../web/static/dom.js";
import { die, icon } from "../../../web/static/pieces.js";
import { capitalized, range } from "../../../web/static/words.js";
import { formLine, numberField } from "../../../play/static/pads/controls.js";
import { postQuestion } from "../../../play/static/table/api.js";
import { plainWords } from "../../../play/static/table/notes.js";
import { open } from "../../../play/static/table/overlay.js";
import { redraw, tap } from "../../../play/static/table/render.js";
import { dice, placesOf } from "./dice.js";

/** The dice to keep, and what to do next in the gold of a button. @param {Server.Hint} hint @param {number[]} roll */
function suggestion({ move, then }, roll) {
  const [verb, ...faces] = move.split(" ");
  const kept = placesOf(faces.map(Number), roll);
  const next = verb === "stakes" ? "Take stakes" : capitalized(then ?? verb);
  return h(
    "div.pieces.suggestion",
    { "aria-hidden": true },
    roll.map((face, place) =>
      die(face, { class: { wanted: kept.includes(place), left: !kept.includes(place) } }),
    ),
    h("span.tag.gold", null, next),
  );
}

/** @param {boolean} stakes @param {number} points kept so far this turn @param {number | null} diceLeft */
export function openCoach(stakes, points, diceLeft) {
  /** @type {number[]} */
  const roll = [];
  /** The coach's answer or, until there is one, a message. @type {Server.Hint | string} */
  let advice = "";
  let showsFigures = false;

  async function askCoach() {
    advice = "Thinking…";
    showsFigures = false;
    /** @type {Server.CoachQuestion} */
    const question = { points, stakes, roll, dice_left: diceLeft };
    const asked = JSON.stringify(question);
    const answer = await postQuestion(question).catch(({ message }) => String(message));
    if (asked !== JSON.stringify({ points, stakes, roll, dice_left: diceLeft })) return;
    advice = answer;
    redraw();
    document.querySelector(".advice")?.scrollIntoView({ block: "nearest" });
  }

  function answer() {
    if (typeof advice === "string") return advice;
    const toggle = tap(() => (showsFigures = !showsFigures));
    return [
      h("p", null, h("b", null, plainWords(advice))),
      suggestion(advice, roll),
      h("button", { "aria-expanded": showsFigures, onclick: toggle }, "Why?"),
      showsFigures && h("p", null, advice.reason),
    ];
  }

  /** Advice on an earlier question must not stay up beside a new one. @param {() => unknown} change */
  const changing = (change) =>
    tap(() => {
      change();
      advice = "";
    });
  open("Hint", () => [
    formLine(
      "Points so far this turn",
      stakes && "Without the stakes",
      numberField("Points so far this turn", points, (typed) => {
        points = typed;
        advice = "";
      }),
    ),
    h("h3", null, "Tap the dice that you rolled"),
    h(
      "div.faces",
      null,
      range(6).map((n) =>
        h(
          "button",
          {
            "data-repeats": "",
            "aria-label": `Rolled a ${n + 1}`,
            disabled: roll.length === 6,
            onclick: changing(() => roll.push(n + 1)),
          },
          die(n + 1),
        ),
      ),
    ),
    h(
      "div.row.tapped",
      null,
      h(
        "span.pieces.grow",
        null,
        roll.map((face) => die(face)),
      ),
      h(
        "button",
        { "aria-label": "Delete a die", disabled: !roll.length, onclick: changing(() => roll.pop()) },
        icon("delete"),
      ),
    ),
    !roll.length && [
      h("p", null, "Not rolled yet? Say how many dice you would roll."),
      h(
        "div.faces",
        null,
        range(6).map((n) =>
          h(
            "button.chip",
            {
              "aria-label": dice(n + 1),
              "aria-pressed": diceLeft === n + 1,
              onclick: changing(() => (diceLeft = n + 1)),
            },
            n + 1,
          ),
        ),
      ),
    ],
    h("button.primary.big", { key: "ask", onclick: tap(askCoach) }, "What should I do?"),
    h("div.advice", { key: "advice", role: "status", class: { notice: advice, good: advice } }, answer()),
  ]);
}

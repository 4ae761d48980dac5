// Asking the coach about real dice.
import { h } from "../../js/dom.js";
import { postQuestion } from "../../js/api.js";
import { open } from "../../js/overlay.js";
import { numberField } from "../../js/pad/controls.js";
import { die } from "../../js/pieces.js";
import { redraw, tap } from "../../js/render.js";
import { range } from "../../js/words.js";
import { dice } from "./standings.js";

/** @param {boolean} stakes @param {number} points kept so far this turn @param {number | null} diceLeft */
export function openCoach(stakes, points, diceLeft) {
  /** @type {number[]} */
  const roll = [];
  let advice = "";

  async function askCoach() {
    advice = "Thinking…";
    /** @type {Server.CoachQuestion} */
    const question = { points, stakes, roll, dice_left: diceLeft };
    advice = await postQuestion(question).then(
      ({ reason }) => reason,
      ({ message }) => message,
    );
    redraw();
    document.querySelector(".advice")?.scrollIntoView({ block: "nearest" });
  }

  /** Advice on an earlier question must not stay up beside a new one. @param {() => unknown} change */
  const changing = (change) => tap(() => (change(), (advice = "")));
  open("Ask the coach", () => [
    numberField(
      stakes ? "Kept so far, without the stakes" : "Kept so far this turn",
      points,
      (typed) => ([points, advice] = [typed, ""]),
    ),
    h("h3", null, "Tap in the roll"),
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
        "⌫",
      ),
    ),
    !roll.length && [
      h("p", null, "Not rolled yet? Say how many dice are left."),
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
    h("p.advice", { key: "advice", role: "status", class: { notice: advice, good: advice } }, advice),
  ]);
}

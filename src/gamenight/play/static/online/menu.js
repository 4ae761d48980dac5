import { h } from "../../../web/static/dom.js";
import { capitalized, count } from "../../../web/static/words.js";
import { commonMenu } from "../table/frame.js";
import { confirm } from "../table/overlay.js";
import { action } from "../table/render.js";
import { act, closeAndAct } from "./actions.js";

const PACES = /** @type {const} */ (["slow", "normal", "fast", "instant"]);

/** @param {Update} update @param {string[]} names */
function people({ seats, mine }, names) {
  return seats.map((them, seat) => {
    if (!them.person) return null;
    const level = them.bot ? null : "medium";
    const label = them.bot ? "Hand the seat back" : "Let a bot stand in";
    return h(
      "div.row",
      null,
      h(
        "span.grow",
        null,
        names[seat],
        them.hints_used > 0 && h("small.muted", null, ` ${count(them.hints_used, "hint")}`),
      ),
      action("button", label, () => closeAndAct({ action: "stand-in", seat, level }), {
        "aria-label": `${label}: ${them.name}`,
      }),
      !mine.includes(seat) &&
        !them.present &&
        action("button", "Play here", () => closeAndAct({ action: "claim", seat }), {
          "aria-label": `Play here: ${them.name}`,
        }),
    );
  });
}

/** @param {Update} update @param {string[]} names */
export function menu(update, names) {
  const { mine, finished, status, pace, hints } = update;
  const abandon = () =>
    confirm(
      "Abandon this game?",
      "Everyone playing has to agree. Nobody wins, and it is not counted.",
      "Abandon it",
      () => act({ action: "abandon" }),
    );
  const paces = PACES.map((name) =>
    action("button.chip", capitalized(name), () => act({ action: "settings", pace: name }), {
      "aria-pressed": name === pace,
    }),
  );
  return [
    mine.length > 0 &&
      !finished && [
        h("h3", null, "Speed of others’ moves"),
        h("div.row.paces", null, paces),
        h(
          "label.switch",
          null,
          h("input", {
            type: "checkbox",
            checked: hints,
            onchange: () => act({ action: "settings", hints: !hints }),
          }),
          "Hints are allowed at this table",
        ),
        status === "playing" && [
          !update.learning && [h("h3", null, "Has someone left?"), people(update, names)],
          h("button.danger", { onclick: abandon }, "Abandon the game"),
        ],
      ],
    status === "playing" &&
      !update.seats.some((seat) => seat.person) &&
      h("button.danger", { onclick: abandon }, "Abandon the game"),
    commonMenu(),
  ];
}

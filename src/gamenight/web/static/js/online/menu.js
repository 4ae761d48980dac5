import { h } from "../dom.js";
import { commonMenu } from "../frame.js";
import { close, confirm } from "../overlay.js";
import { action } from "../stage.js";
import { count } from "../words.js";
import { act } from "./act.js";

const PACES = { slow: "Slow", normal: "Normal", fast: "Fast", instant: "Instant" };

/** @param {Picture} picture @param {string[]} names */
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
      action("button", label, () => (close(), act("stand-in", { seat, level })), {
        "aria-label": `${label}: ${them.name}`,
      }),
      !mine.includes(seat) &&
        !them.present &&
        action("button", "Play here", () => (close(), act("claim", { seat })), {
          "aria-label": `Play here: ${them.name}`,
        }),
    );
  });
}

/** @param {Picture} picture @param {string[]} names */
export function menu(picture, names) {
  const { mine, finished, status, pace, hints } = picture;
  const abandon = () =>
    confirm(
      "Abandon this game?",
      "Everyone playing has to agree. Nobody wins, and it is not counted.",
      "Abandon it",
      () => act("abandon"),
    );
  const paces = Object.entries(PACES).map(([name, label]) =>
    action("button.chip", label, () => act("settings", { pace: name }), { "aria-pressed": name === pace }),
  );
  return [
    mine.length > 0 &&
      !finished && [
        h("h3", null, "Pace of others’ moves"),
        h("div.row.paces", null, paces),
        h(
          "label.switch",
          null,
          h("input", {
            type: "checkbox",
            checked: hints,
            onchange: () => act("settings", { hints: !hints }),
          }),
          "Hints are allowed at this table",
        ),
        status === "playing" && [
          h("h3", null, "Has someone left?"),
          people(picture, names),
          h("button.danger", { onclick: abandon }, "Abandon the game"),
        ],
      ],
    commonMenu(),
  ];
}

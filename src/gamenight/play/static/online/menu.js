import { h } from "../../../web/static/dom.js";
import { capitalized, count } from "../../../web/static/words.js";
import { commonMenu } from "../table/frame.js";
import { confirm } from "../table/overlay.js";
import { action } from "../table/render.js";
import { act } from "./actions.js";
import { openSeat } from "./proposals.js";

const PACES = /** @type {const} */ (["slow", "normal", "fast", "instant"]);

/** @param {Update} update @param {string[]} names */
const people = (update, names) =>
  h(
    "div.buttons",
    null,
    update.seats.map(
      ({ person, hints_used }, seat) =>
        person &&
        h(
          "button",
          { onclick: () => openSeat(update, seat, names[seat]) },
          names[seat],
          hints_used > 0 && h("small", null, count(hints_used, "hint")),
        ),
    ),
  );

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
          !update.learning && [h("h3", null, "Is someone leaving?"), people(update, names)],
          h("button.danger", { onclick: abandon }, "Abandon the game"),
        ],
      ],
    status === "playing" &&
      !update.seats.some((seat) => seat.person) &&
      h("button.danger", { onclick: abandon }, "Abandon the game"),
    commonMenu(),
  ];
}

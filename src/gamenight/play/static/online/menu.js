import { h } from "../../../web/static/dom.js";
import { hasOtherScreens } from "../../../web/static/edition.js";
import { player } from "../../../web/static/players.js";
import { capitalized, count } from "../../../web/static/words.js";
import { commonMenu, item } from "../table/frame.js";
import { confirm, open } from "../table/overlay.js";
import { page } from "../table/page.js";
import { action } from "../table/render.js";
import { act } from "./actions.js";
import { openSay, openVideoCall } from "./company.js";
import { openSeat } from "./proposals.js";
import { names, state } from "./state.js";
import { tableOf } from "./table.js";

const PACES = /** @type {const} */ (["slow", "normal", "fast", "instant"]);

/** @param {Update} update */
const people = (update) =>
  h(
    "div.menu",
    null,
    update.seats.map(
      (them, seat) =>
        them.person &&
        h("button", { onclick: () => openSeat(update, seat, names(update)[seat]) }, player(them)),
    ),
  );

/** @param {Update} update */
function settings({ pace, hints, seats }) {
  const paces = PACES.map((name) =>
    action("button.chip", capitalized(name), () => act({ action: "settings", pace: name }), {
      "aria-pressed": name === pace,
    }),
  );
  const toggle = () => act({ action: "settings", hints: !hints });
  const used = seats.filter(({ hints_used }) => hints_used > 0);
  return [
    h("h3", null, "Speed of others’ moves"),
    h("div.buttons", null, paces),
    h(
      "label.switch",
      null,
      h("input", { type: "checkbox", checked: hints, onchange: toggle }),
      "Allow hints at this table",
    ),
    used.map(({ name, hints_used }) =>
      h("p.muted", null, h("bdi", null, name), ` has had ${count(hints_used, "hint")}.`),
    ),
  ];
}

const abandon = () =>
  confirm(
    "Abandon this game?",
    "Everyone playing has to agree. Nobody wins, and it is not counted.",
    "Abandon it",
    () => act({ action: "abandon" }),
  );

/** @param {() => Update} current */
export function menu(current) {
  const update = current();
  const { mine, seats, finished, status, view, learning, video_call } = update;
  const { openScores } = tableOf(update);
  const seated = mine.length > 0;
  const playing = status === "playing";
  const company = seats.some(({ person }, seat) => person && !mine.includes(seat));
  return h(
    "div.menu",
    null,
    view && openScores && item("table-2", "Scores and moves", openScores),
    seated && company && item("message-circle", "Say something", () => openSay(current, names(update))),
    hasOtherScreens &&
      (video_call || (seated && (company || status === "lobby"))) &&
      item("video", "Video call", () => openVideoCall(current), video_call && "Join"),
    seated && !learning && state.alerts?.menuItem(),
    seated &&
      playing &&
      !learning &&
      item("user-minus", "Someone is leaving", () => open("Who is leaving?", () => people(current()))),
    seated &&
      !finished &&
      item(
        "gauge",
        "Speed and hints",
        () => open("Speed and hints", () => settings(current())),
        capitalized(update.pace),
      ),
    commonMenu([
      ...(page.hides ? /** @type {const} */ (["four_colors"]) : []),
      ...(state.game.choices ?? []),
    ]),
    playing && (seated || !seats.some((seat) => seat.person)) && item("flag", "Abandon the game", abandon),
  );
}

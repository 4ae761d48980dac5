// Who is at the table: fixing a name, handing a seat over, the order of seats, and who starts.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { padPlayers, player } from "../../../web/static/players.js";
import { item } from "../table/frame.js";
import { action, tap } from "../table/render.js";
import { form, nameField } from "./controls.js";
import { openPanel, write } from "./sending.js";
import { currentPad, state } from "./state.js";

/** @param {Pad<unknown>} pad @param {number} side */
export function openSide({ sheet }, side) {
  if (sheet.sides[side].length > 1) openPlayers();
  else openPlayer(sheet.sides[side][0]);
}

/** @param {number} seat */
function openPlayer(seat) {
  const slot = `name.${seat}`;
  /** @param {string} title @param {string} label @param {string} save @param {(pad: Pad<unknown, Server.NewName>) => string | null | undefined} replaces */
  const askName = (title, label, save, replaces) => () => {
    openPanel(title, (pad) =>
      form(
        (typed) => write(slot, { name: typed("name"), replaces: replaces(pad) ?? null }),
        nameField(label),
        h("button.primary.big", null, save),
      ),
    );
    /** @type {HTMLElement | null} */ (document.querySelector(".overlay input"))?.focus();
  };
  const name = currentPad().shortNames[seat];
  const fixName = askName(
    "Fix the name",
    `${name} should be`,
    "Save the name",
    ({ slots }) => slots[slot]?.replaces,
  );
  const handOver = askName(
    "Someone takes over",
    `Who takes over ${name}’s seat and score?`,
    "Hand it over",
    ({ players }) => players[seat],
  );
  openPanel(name, (pad) =>
    h(
      "div.menu",
      null,
      state.game.playerMenu?.(pad, seat),
      item("pencil-line", "Fix the name", fixName),
      item("users", "Someone else takes over", handOver),
      item("arrow-up-down", "Change the order of seats", openOrder),
    ),
  );
}

export const openPlayers = () =>
  openPanel("Players", (pad) => [
    h(
      "div.people",
      null,
      [...new Set([...pad.order, ...pad.players.keys()])].map((seat) =>
        h(
          "button",
          { onclick: () => openPlayer(seat) },
          player(padPlayers(pad)[seat]),
          !pad.order.includes(seat) && h("small", null, "(left)"),
        ),
      ),
    ),
    h(
      "div.menu",
      null,
      state.game.playersMenu?.(pad),
      item("arrow-up-down", "Change the order of seats", openOrder),
      item("play", "Change who started", () =>
        openPanel(state.game.firstQuestion ?? "Who starts?", firstChoices),
      ),
    ),
  ]);

function openOrder() {
  let order = currentPad().order;
  openPanel("The order of seats", (pad) => {
    order = [...new Set([...order, ...pad.order])].filter((seat) => pad.order.includes(seat));
    /** @param {number} place @param {number} to @param {string} word */
    const move = (place, to, word) =>
      h(
        "button",
        {
          "aria-label": `Move ${pad.shortNames[order[place]]} ${word}`,
          disabled: !(to in order),
          onclick: tap(() => ([order[place], order[to]] = [order[to], order[place]])),
        },
        icon(`arrow-${word}`),
      );
    const teams = pad.sheet.sides.length < pad.players.length;
    return [
      h(
        "p",
        null,
        "Put them in order, clockwise. ",
        teams ? "Where people sit decides who their partners are." : "Everyone keeps their score.",
      ),
      h(
        "div",
        null,
        order.map((seat, place) =>
          h(
            "div.form-line",
            { key: seat },
            h("span.grow", null, player(padPlayers(pad)[seat])),
            move(place, place - 1, "up"),
            move(place, place + 1, "down"),
          ),
        ),
      ),
      action(
        "button.primary.big",
        "Save the order",
        order.join() !== pad.order.join() && (() => write(state.game.orderSlot(pad), { order })),
      ),
    ];
  });
}

/** @param {Pad<unknown>} pad */
export const firstChoices = (pad) =>
  h(
    "div.people",
    { key: "first" },
    pad.order.map((seat) =>
      action("button", player(padPlayers(pad)[seat]), () =>
        write("first", { seat: state.game.firstSeat?.(seat, pad.players.length) ?? seat }),
      ),
    ),
  );

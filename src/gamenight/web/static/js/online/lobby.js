import { h } from "../dom.js";
import { invitation, onSharedScreen } from "../frame.js";
import { close, open } from "../overlay.js";
import { player } from "../pieces.js";
import { action } from "../render.js";
import { page } from "../state.js";
import { capitalized, isolated } from "../words.js";
import { act } from "./act.js";

const LEVELS = /** @type {const} */ (["easy", "medium", "expert"]);

/** @param {string} label @param {boolean} own whether it is this phone's owner */
function joinForm(label, own) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const name = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name"));
    if (own) localStorage.setItem("name", name);
    close();
    act({ action: "join", name });
  }
  const field = h("input", { name: "name", required: true, maxlength: 40, autocomplete: "off", dir: "auto" });
  if (own) /** @type {HTMLInputElement} */ (field).value = localStorage.getItem("name") ?? "";
  return h(
    "form.row.join",
    { onsubmit },
    h("label.field.grow", null, label, field),
    h("button.primary", null, "Sit down"),
  );
}

/** @param {Update} update @param {number} seat */
function changeSeat({ seats }, seat) {
  /** @param {string} label @param {Server.Action} change */
  const choice = (label, change) => action("button", label, () => (close(), act(change)));
  const swaps = seats.map(
    (them, other) =>
      other !== seat && choice(isolated(them.name) || `Seat ${other + 1}`, { action: "swap", seat, other }),
  );
  open(isolated(seats[seat].name) || `Seat ${seat + 1}`, () => [
    h("h3", null, "Put a bot here"),
    h(
      "div.buttons",
      null,
      LEVELS.map((level) => choice(`${capitalized(level)} bot`, { action: "seat-bot", seat, level })),
    ),
    h("h3", null, "Swap places with"),
    h("div.buttons", null, swaps),
    choice(seats[seat].name ? "Empty this seat" : "Remove this seat", { action: "remove-seat", seat }),
  ]);
}

/** @param {Update} update @param {Server.SeatStatus} seat @param {number} index */
function seatRow(update, seat, index) {
  const { sides, seats, mine } = update;
  const team = sides.length < seats.length && h("span.tag", null, `Team ${"ABC"[index % sides.length]}`);
  const who = seat.bot
    ? [h("bdi", null, seat.name), h("span.muted", null, ` · ${seat.bot} bot`)]
    : seat.name
      ? player(seat)
      : h("span.muted", null, "Empty seat");
  return h(
    "li.row",
    null,
    h("span.grow", null, who),
    mine.includes(index) && h("span.tag.good", null, "You"),
    team,
    mine.length > 0 &&
      h(
        "button",
        { onclick: () => changeSeat(update, index), "aria-label": `Change seat ${index + 1}` },
        "Change",
      ),
    !mine.length &&
      !onSharedScreen &&
      seat.person &&
      action("button", "That’s me", () => act({ action: "claim", seat: index })),
  );
}

/** @param {Update} update */
export function lobby(update) {
  const seated = update.mine.length > 0;
  const empty = update.seats.some((seat) => !seat.name);
  const extras = h(
    "div.buttons",
    null,
    action("button", "Add a seat", () => act({ action: "add-seat" })),
    h(
      "button",
      { onclick: () => open("Share this device", () => joinForm("Their name", false)) },
      "Share this device",
    ),
  );
  return {
    phase: "lobby",
    headline: seated || onSharedScreen ? "Waiting for players" : "Pull up a chair",
    detail: `${page.title} · ${isolated(page.rules)}`,
    board: [
      !seated && !onSharedScreen && h("div.panel", { key: "join" }, joinForm("Your name", true)),
      h("div.panel", { key: "invitation" }, invitation()),
      h(
        "div.panel.stack",
        { key: "seats" },
        h(
          "ol.seats",
          { "aria-label": "Seats, clockwise" },
          update.seats.map((seat, index) => seatRow(update, seat, index)),
        ),
        seated && extras,
      ),
    ],
    dock:
      seated &&
      h(
        "div.actions",
        null,
        action("button.primary.big", empty ? "Start, with bots in empty seats" : "Start the game", () =>
          act({ action: "start" }),
        ),
      ),
  };
}

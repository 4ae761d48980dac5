import { h } from "../dom.js";
import { invitation, onSharedScreen } from "../frame.js";
import { close, open } from "../overlay.js";
import { player } from "../pieces.js";
import { action, page } from "../stage.js";
import { isolated } from "../words.js";
import { act } from "./act.js";

const LEVELS = { easy: "Easy bot", medium: "Medium bot", expert: "Expert bot" };

/** @param {string} label @param {boolean} own whether it is this phone's owner */
function joinForm(label, own) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const name = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name"));
    if (own) localStorage.setItem("name", name);
    close();
    act("join", { name });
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

/** @param {Picture} picture @param {number} seat */
function changeSeat({ seats }, seat) {
  /** @param {string} label @param {string} name @param {object} [details] */
  const choice = (label, name, details) =>
    action("button", label, () => (close(), act(name, { seat, ...details })));
  const swaps = seats.map(
    (them, other) => other !== seat && choice(isolated(them.name) || `Seat ${other + 1}`, "swap", { other }),
  );
  open(isolated(seats[seat].name) || `Seat ${seat + 1}`, () => [
    h("h3", null, "Put a bot here"),
    h(
      "div.buttons",
      null,
      Object.entries(LEVELS).map(([level, label]) => choice(label, "seat-bot", { level })),
    ),
    h("h3", null, "Swap places with"),
    h("div.buttons", null, swaps),
    choice(seats[seat].name ? "Empty this seat" : "Remove this seat", "remove-seat"),
  ]);
}

/** @param {Picture} picture @param {Seat} seat @param {number} index */
function seatRow(picture, seat, index) {
  const { sides, seats, mine } = picture;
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
        { onclick: () => changeSeat(picture, index), "aria-label": `Change seat ${index + 1}` },
        "Change",
      ),
    !mine.length &&
      !onSharedScreen &&
      seat.person &&
      action("button", "That’s me", () => act("claim", { seat: index })),
  );
}

/** @param {Picture} picture */
export function lobby(picture) {
  const seated = picture.mine.length > 0;
  const empty = picture.seats.some((seat) => !seat.name);
  const extras = h(
    "div.buttons",
    null,
    action("button", "Add a seat", () => act("add-seat")),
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
          picture.seats.map((seat, index) => seatRow(picture, seat, index)),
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
          act("start"),
        ),
      ),
  };
}

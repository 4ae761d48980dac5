import { h } from "../../../web/static/dom.js";
import { hasOtherScreens } from "../../../web/static/edition.js";
import { player } from "../../../web/static/players.js";
import { capitalized, isolated, listing, teamName } from "../../../web/static/words.js";
import { invitation, inviteButtons } from "../table/invitation.js";
import { confirm, open } from "../table/overlay.js";
import { hasExpert, onSharedScreen, page, screenKind } from "../table/page.js";
import { action } from "../table/render.js";
import { act, closeAndAct, nameForm } from "./actions.js";
import { joinCall } from "./company.js";

const LEVELS = /** @type {const} */ (["easy", "medium", "expert"]);

/** What players call a level. @param {string} level */
const levelName = (level) => (level === "expert" ? "hard" : level);

/** @param {string} label @param {boolean} own */
const joinForm = (label, own) => nameForm(label, own, "Sit down", (name) => act({ action: "join", name }));

/** @param {Update} update @param {number} seat */
function changeSeat({ seats, mine }, seat) {
  const name = isolated(seats[seat].name);
  /** @param {Server.Action} change */
  function make(change) {
    if (change.action === "swap" || !seats[seat].person || mine.includes(seat)) return closeAndAct(change);
    const why = `${name} is asked first, or else someone who is here. They can sit down again later.`;
    return confirm(`Take ${name} out of this seat?`, why, "Take them out", () => act(change));
  }
  /** @param {string} label @param {Server.Action} change */
  const choice = (label, change) => action("button", label, () => make(change));
  const swaps = seats.map(
    (them, other) =>
      other !== seat && choice(isolated(them.name) || `Seat ${other + 1}`, { action: "swap", seat, other }),
  );
  open(isolated(seats[seat].name) || `Seat ${seat + 1}`, () => [
    h("h3", null, "Put a bot here"),
    h(
      "div.buttons",
      null,
      LEVELS.filter((level) => hasExpert || level !== "expert").map((level) =>
        choice(`${capitalized(levelName(level))} bot`, { action: "seat-bot", seat, level }),
      ),
    ),
    h("h3", null, "Swap places with"),
    h("div.buttons", null, swaps),
    choice(seats[seat].name ? "Empty this seat" : "Remove this seat", { action: "remove-seat", seat }),
  ]);
}

/** @param {Update} update @param {Server.SeatStatus} seat @param {number} index */
function seatRow(update, seat, index) {
  const { sides, seats, mine } = update;
  const team = sides.length < seats.length && h("span.tag", null, teamName(index % sides.length));
  const who = seat.bot
    ? [player(seat), h("small.muted", null, ` ${levelName(seat.bot)} bot`)]
    : seat.name
      ? [player(seat), !seat.present && h("small.muted", null, " away")]
      : [
          h("span.badge.away"),
          h("span.muted", null, seat.saved_for ? `Saved for ${isolated(seat.saved_for)}` : "Empty seat"),
        ];
  return h(
    "li.row",
    null,
    h("span.grow", null, who, mine.includes(index) && h("span.tag.good", null, "You"), team),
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

/** @param {number[][]} sides */
function teamsInWords(sides) {
  const sizes = sides.map((seats) => seats.length);
  if (sizes[0] === 1) return "Everyone alone";
  if (new Set(sizes).size > 1) return `${sides.length} teams: ${listing(sizes.map(String))} players`;
  return `${sides.length} teams of ${sizes[0]}`;
}

/** @param {Update} update */
function chooseTeams({ sides, team_choices }) {
  /** @param {number[][]} choice */
  const offer = (choice) =>
    action("button", teamsInWords(choice), () => closeAndAct({ action: "teams", teams: choice.length }), {
      "aria-pressed": choice.length === sides.length,
    });
  open("Teams", () => [
    h("div.stack", null, team_choices.map(offer)),
    h(
      "p.muted",
      null,
      "Seats join the teams in turn. To change partners, tap Change beside a name and swap places.",
    ),
  ]);
}

/** At an event's table, people tap their own names. @param {string[]} expected @param {boolean} own */
function takeSeat(expected, own) {
  if (!expected.length) return joinForm(own ? "Your name" : "Their name", own);
  /** @param {string} name */
  const choice = (name) =>
    action("button.primary", `${own ? "I’m " : ""}${isolated(name)}`, () =>
      closeAndAct({ action: "join", name }),
    );
  return h(
    "div.stack",
    null,
    h("div.buttons", null, expected.map(choice)),
    joinForm("Or someone else, in place of one of them", false),
  );
}

const closeTable = () =>
  confirm("Close this table?", "Anyone else who is here will be asked.", "Close it", () =>
    act({ action: "abandon" }),
  );

/** @param {Update} update */
export function lobby(update) {
  const seated = update.mine.length > 0;
  const empty = update.seats.some((seat) => !seat.name);
  const expected = update.seats.filter((seat) => !seat.name && seat.saved_for).map((seat) => seat.saved_for);
  const start = () => act({ action: "start" });
  const startWithout = () =>
    confirm(
      `Start without ${listing(expected.map(isolated))}?`,
      "Bots will play in their place, so the game will not count in the family’s standings.",
      "Start anyway",
      start,
    );
  const extras = h(
    "div.buttons.arranging",
    null,
    update.team_choices.length > 1 && h("button", { onclick: () => chooseTeams(update) }, "Change teams"),
    action("button", "Add a seat", () => act({ action: "add-seat" })),
    h(
      "button",
      { onclick: () => open("Share this device", () => takeSeat(expected, false)) },
      "Share this device",
    ),
    h("button", { onclick: closeTable }, "Close the table"),
  );
  const withBots = update.seats.some((seat) => seat.bot || !(seat.name || seat.saved_for));
  const caution = withBots && h("p.uncounted", null, "With bots, this game will not count in the standings.");
  const onItsSide = screenKind() === "sideways";
  return {
    phase: "lobby",
    scrolls: true,
    headline: seated || onSharedScreen ? "Waiting for players" : "Pull up a chair",
    detail: `${page.title} · ${isolated(page.rules)}`,
    board: [
      h(
        "div.stack",
        { key: "way in" },
        !seated && !onSharedScreen && h("div.panel", { key: "join" }, takeSeat(expected, true)),
        hasOtherScreens
          ? h("div.stack", { key: "invitation" }, invitation(), seated && !onItsSide && inviteButtons())
          : seated && empty && h("div.panel", { key: "next" }, joinForm("Who else is playing?", false)),
        update.video_call && !onSharedScreen && joinCall(update.video_call),
      ),
      h(
        "div.stack",
        { key: "seats" },
        h(
          "ol.seats.panel",
          { "aria-label": "Seats, clockwise" },
          update.seats.map((seat, index) => seatRow(update, seat, index)),
        ),
        seated ? !onItsSide && extras : caution,
      ),
    ],
    dock: seated && [
      onItsSide && [hasOtherScreens && inviteButtons(), extras],
      caution,
      h(
        "div.actions",
        null,
        expected.length > 0
          ? h("button.big", { onclick: startWithout }, "Start without the others")
          : action("button.primary.big", empty ? "Start, with bots in empty seats" : "Start the game", start),
      ),
    ],
  };
}

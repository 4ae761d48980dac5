// People at a table: their names, colors and emblems.
import { h } from "./dom.js";
import { icon } from "./pieces.js";
import { isLongName, nameParts } from "./words.js";

// Eleven and twelve share no factor, so 132 people in a row all get a different pair.
const COLORS =
  "#ff9d8a #8fc7ff #ffd75e #c9a7ff #8fe3a0 #ffa9d9 #5fdfe0 #ffb55e #d7e86a #e8e2d4 #c9a27e".split(" ");
const EMBLEMS = "star moon tree-pine fish flower zap house sailboat cat leaf droplet key-round".split(" ");

/** @param {number} badge */
export const colorOf = (badge) => COLORS[badge % COLORS.length];

/** @param {number} badge @param {unknown} bot */
export const emblemOf = (badge, bot) => (bot ? "bot" : EMBLEMS[badge % EMBLEMS.length]);

/** @typedef {Pick<Server.SeatStatus, "name" | "badge"> & Partial<Server.SeatStatus>} Player */

/** @param {Player} who */
export function emblem({ badge, bot, person, present }) {
  const note = bot ? (person ? "a bot is standing in" : "bot") : person && !present ? "away" : "";
  return h(
    "span.badge",
    {
      class: { away: note === "away" },
      vars: { color: colorOf(badge) },
      ...(note ? { role: "img", "aria-label": note, title: note } : {}),
    },
    icon(emblemOf(badge, bot)),
  );
}

/** @param {string} name */
function written(name) {
  if (!isLongName(name)) return h("bdi", null, name);
  const parts = nameParts(name).filter(Boolean);
  return h(
    "bdi.long",
    { class: { alike: parts.length > 1 } },
    parts.map((part) => h("span", null, part)),
  );
}

/** A name with its emblem, which is a robot while a bot plays and hollow while they are away. @param {Player} who */
export const player = (who) => h("span.player", null, emblem(who), written(who.name));

/** The plate that marks a seat. @param {Player} who @param {number} seat @param {boolean} onTurn @param {...Child} below */
export const plate = (who, seat, onTurn, ...below) =>
  h(
    "div.plate",
    {
      key: seat,
      class: { "on-turn": onTurn },
      "aria-current": onTurn || null,
      "data-spot": `seat-${seat}`,
      vars: { color: colorOf(who.badge) },
    },
    player(who),
    below,
  );

/** A scorepad's players. @param {Pick<Server.PadUpdate, "players" | "badges">} pad @returns {Player[]} */
export const padPlayers = ({ players, badges }) =>
  players.map((name, seat) => ({ name, badge: badges[seat] }));

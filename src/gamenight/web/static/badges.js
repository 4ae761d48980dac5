// Draws people's emblems on a page that the server made.
import { emblem } from "./players.js";

/** @param {Document} page */
export function drawEmblems(page) {
  for (const spot of /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("[data-badge]"))) {
    const { badge, bot, person } = spot.dataset;
    const level = /** @type {Server.SeatStatus["bot"]} */ (bot || null);
    spot.replaceWith(emblem({ name: "", badge: Number(badge), bot: level, person: !!person, present: true }));
  }
}

drawEmblems(document);

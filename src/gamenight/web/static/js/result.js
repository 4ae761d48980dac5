// The end of a game, online or on paper.
import { h } from "./dom.js";
import { postRematch } from "./api.js";
import { explain } from "./notes.js";
import { sprite } from "./pieces.js";
import { scoreSheet } from "./sheet.js";
import { action, once } from "./render.js";
import { page } from "./state.js";
import { listing, number, range } from "./words.js";

/** @param {Heading} game @param {string[]} names */
export function verdict({ status, winners }, names) {
  if (status === "abandoned") return "The game was abandoned";
  return `${listing(winners.map((seat) => names[seat]))} ${winners.length > 1 ? "win" : "wins"}!`;
}

const confetti = () =>
  h(
    "div.confetti",
    { "aria-hidden": true },
    range(36).map((n) =>
      h("i", { vars: { x: `${(n * 37) % 100}%`, wait: `${((n * 53) % 17) / 10}s`, hue: (n * 67) % 360 } }),
    ),
  );

/** @param {Heading} game @param {Server.Sheet} sheet @param {string[]} names @param {Child} lastRound @param {Record<string, string>} links */
export function result({ scores, winners }, sheet, names, lastRound, links) {
  const won = (/** @type {number[]} */ seats) => Number(winners.includes(seats[0]));
  const ranked = [...sheet.sides].sort((a, b) => won(b) - won(a) || scores[b[0]] - scores[a[0]]);
  const places = ranked.map((seats) =>
    h(
      "li",
      { class: { winner: won(seats) } },
      h("span.grow", null, listing(seats.map((seat) => names[seat]))),
      won(seats) > 0 && [sprite("crown"), h("span.unseen", null, "winner")],
      h("b", null, number(scores[seats[0]])),
    ),
  );
  const more = { ...links, ...(winners.length ? { History: `/history/table/${page.code}` } : {}) };
  return [
    winners.length > 0 && confetti(),
    h("ol.podium", null, places),
    h(
      "div.buttons.onward",
      null,
      Object.entries(more).map(([label, href]) => h("a.button", { href }, label)),
    ),
    lastRound,
    h("div.panel.onward", null, scoreSheet(sheet, names)),
  ];
}

/** @param {Heading} game @param {boolean} mayCall */
export function afterwards({ rematch }, mayCall) {
  const call = () => postRematch().then(({ code }) => location.assign(`/t/${code}`), explain);
  return h(
    "div.actions",
    null,
    h("a.button.big", { href: "/" }, "Home"),
    rematch
      ? h("a.button.primary.big", { href: `/t/${rematch}` }, "Join the rematch")
      : mayCall && action("button.primary.big", "Rematch", () => once(call)),
  );
}

/** A TV has nobody to tap for it, so it goes on to a rematch by itself. @param {Heading | null} before @param {Heading} now */
export function followRematch(before, now) {
  if (page.mode === "screen" && before && !before.rematch && now.rematch)
    location.assign(`/t/${now.rematch}/screen`);
}

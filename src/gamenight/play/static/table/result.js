// The end of a game, online or on paper.
import { confetti } from "../../../web/static/confetti.js";
import { h } from "../../../web/static/dom.js";
import { sprite } from "../../../web/static/pieces.js";
import { player } from "../../../web/static/players.js";
import { listing, number } from "../../../web/static/words.js";
import { getNews, postRematch } from "./api.js";
import { explain } from "./notes.js";
import { onSharedScreen, page } from "./page.js";
import { action, once, redraw } from "./render.js";
import { scoreSheet } from "./sheet.js";

/** @param {Heading} game @param {string[]} names @param {number | null} [you] the reader's own seat */
export function verdict({ status, winners }, names, you = null) {
  if (status === "abandoned") return "The game was abandoned";
  const others = winners.filter((seat) => seat !== you).map((seat) => names[seat]);
  if (others.length < winners.length) return `${listing(["You", ...others])} win!`;
  return `${listing(others)} ${others.length > 1 ? "win" : "wins"}!`;
}

/** What the family's record says of the result, and the table's number when that was asked for. @type {string[]} */
let newsLines = [];
let newsNumber = -1;

/** The result stands without its news, so a failure says nothing. @param {number} number */
async function fetchNews(number) {
  newsNumber = number;
  const answer = await getNews().catch(() => null);
  if (number !== newsNumber) return;
  newsLines = answer?.lines ?? [];
  redraw();
}

/** The month's tally and any new record. @param {Heading} game */
function news({ number }) {
  if (number !== newsNumber) fetchNews(number);
  const lines = newsLines.map((line) => h("p", null, line));
  return h("div.result-news", { key: "news", role: "status" }, lines);
}

/**
 * @param {Heading} game @param {Server.Sheet} sheet @param {import("../../../web/static/players.js").Player[]} players
 * @param {Child} lastRound @param {Record<string, string>} links @param {Child} [paper] in place of the plain sheet
 */
export function result(game, sheet, players, lastRound, links, paper) {
  const { scores, winners } = game;
  const won = (/** @type {number[]} */ seats) => Number(winners.includes(seats[0]));
  const ranked = [...sheet.sides].sort((a, b) => won(b) - won(a) || scores[b[0]] - scores[a[0]]);
  const places = ranked.map((seats) =>
    h(
      "li",
      { class: { winner: won(seats) } },
      won(seats) > 0 && [sprite("crown", "svg.crown"), h("span.unseen", null, "winner ")],
      h(
        "span.who",
        null,
        seats.map((seat, at) => [at > 0 && h("span.unseen", null, " and "), player(players[seat])]),
      ),
      h("b", null, number(scores[seats[0]])),
    ),
  );
  const recorded = winners.length > 0 && !game.practice && !game.learning;
  const more = { ...links, ...(recorded ? { History: `/history/table/${page.code}` } : {}) };
  return [
    winners.length > 0 && confetti(),
    recorded && news(game),
    h("ol.podium", null, places),
    !onSharedScreen && [
      h(
        "div.buttons",
        null,
        Object.entries(more).map(([label, href]) => h("a.button", { href }, label)),
      ),
      lastRound,
      h("div.panel.paper", null, paper ?? scoreSheet(sheet, players)),
    ],
  ];
}

/** @param {Heading} game @param {boolean} mayCall */
export function afterwards({ rematch, family_event, learning, practice }, mayCall) {
  if (family_event)
    return h(
      "div.actions",
      null,
      h("a.button.primary.big", { href: `/events/${family_event}` }, "Back to the event"),
    );
  const call = () => postRematch().then(({ code }) => location.assign(`/t/${code}`), explain);
  const again = learning
    ? ["Play for real", h("small", null, "against easy bots")]
    : practice
      ? "Try it again"
      : "Rematch";
  return h(
    "div.actions",
    null,
    h("a.button.big", { href: "/" }, "Home"),
    (rematch || mayCall) &&
      action("button.primary.big", rematch && !learning ? "Join the rematch" : again, () => once(call)),
  );
}

/** A TV has nobody to tap for it, so it goes on to a rematch by itself. @param {Heading | null} before @param {Heading} now */
export function followRematch(before, now) {
  if (onSharedScreen && before && now.rematch !== before.rematch) location.assign(`/t/${now.rematch}/screen`);
}

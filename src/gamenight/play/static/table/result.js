// The end of a game, online or on paper.
import { confetti } from "../../../web/static/confetti.js";
import { h } from "../../../web/static/dom.js";
import { visit } from "../../../web/static/edition.js";
import { icon } from "../../../web/static/pieces.js";
import { emblem, player } from "../../../web/static/players.js";
import { listing, number } from "../../../web/static/words.js";
import { getNews, postRematch } from "./api.js";
import { explain } from "./notes.js";
import { onSharedScreen, page } from "./page.js";
import { action, once, redraw } from "./render.js";

/** @param {Heading} game @param {string[]} names @param {number | null} [you] the reader's own seat */
export function verdict({ status, winners }, names, you = null) {
  if (status === "abandoned") return "The game was abandoned";
  const others = winners.filter((seat) => seat !== you).map((seat) => names[seat]);
  if (others.length < winners.length) return `${listing(["You", ...others])} win!`;
  return `${listing(others)} ${others.length > 1 ? "win" : "wins"}!`;
}

/** @param {Heading} game */
const isRecorded = ({ winners, practice, learning }) => winners.length > 0 && !practice && !learning;

/** What the family's record says of the result, and the table's number when that was asked for. @type {Server.ResultNews | null} */
let news = null;
let newsNumber = -1;

/** The result stands without its news, so a failure says nothing. @param {number} number */
async function fetchNews(number) {
  newsNumber = number;
  const answer = await getNews().catch(() => null);
  if (number !== newsNumber) return;
  news = answer;
  redraw();
}

/**
 * The winner, large, above everyone else.
 * @param {Heading} game @param {number[][]} sides @param {import("../../../web/static/players.js").Player[]} players
 * @param {string} words that say who won @param {Child} [links] more to see
 */
export function result(game, sides, players, words, links) {
  const { scores, winners } = game;
  const recorded = isRecorded(game);
  if (recorded && game.number !== newsNumber) fetchNews(game.number);
  const faces = winners.map((seat) => emblem({ ...players[seat], present: true }));
  const records = news?.records.map((text) => h("span.pill", null, icon("medal"), text));
  const places = sides
    .filter(([seat]) => !winners.includes(seat))
    .sort(([a], [b]) => (scores[b] - scores[a]) * (game.lowest_wins ? -1 : 1))
    .map((seats) =>
      h(
        "li",
        null,
        h(
          "span.who",
          null,
          seats.map((seat, at) => [at > 0 && h("span.unseen", null, " and "), player(players[seat])]),
        ),
        h("b", null, number(scores[seats[0]])),
      ),
    );
  const winner = h(
    "li.winner",
    { vars: { winners: winners.length + 0.5 } },
    h("div.faces.on-turn", null, faces),
    h("h2", null, words),
    winners.length > 0 && h("b", null, number(scores[winners[0]])),
    recorded && h("div.records", { role: "status" }, records),
  );
  return [
    winners.length > 0 && confetti(),
    h("ol.podium", null, winner, places),
    recorded && h("p.tally", null, news?.tally),
    !onSharedScreen &&
      h("div.afterwards", null, links, recorded && link("history", "History", `/history/table/${page.code}`)),
  ];
}

/** @param {string} sign @param {string} label @param {string} href */
export const link = (sign, label, href) => h("a.button", { href }, icon(sign), label);

/** @param {Heading} game @param {boolean} mayCall @param {() => unknown} [openSheet] */
export function afterwards(game, mayCall, openSheet) {
  const { rematch, family_event, learning, practice } = game;
  const call = () => postRematch().then(({ code }) => visit(`/t/${code}`), explain);
  const again = learning
    ? ["Play for real", h("small", null, "against easy bots")]
    : practice
      ? "Try it again"
      : rematch
        ? "Join the rematch"
        : "Play again";
  const next = family_event
    ? h("a.button.primary.big", { href: `/events/${family_event}` }, "Back to the event")
    : (rematch || mayCall) && action("button.primary.big", again, () => once(call));
  const share =
    isRecorded(game) && h("a.button", { href: `/history/table/${page.code}?share=true` }, "Share");
  const sheet = openSheet && h("button", { onclick: openSheet }, "Score sheet");
  return [
    h("div.actions", null, sheet, share, h("a.button", { href: "/" }, "Home")),
    next && h("div.actions", null, next),
  ];
}

/** A TV has nobody to tap for it, so it goes on to a rematch by itself. @param {Heading | null} before @param {Heading} now */
export function followRematch(before, now) {
  // At /tv, the server chooses what is shown.
  const thisTableOnly = location.pathname.endsWith("/screen");
  if (thisTableOnly && before && now.rematch !== before.rematch) location.assign(`/t/${now.rematch}/screen`);
}

// Catching up: the score sheet, the last trick, and what happened in plain words.
import { h } from "../dom.js";
import { ask } from "../net.js";
import { explain } from "../notes.js";
import { open } from "../overlay.js";
import { card } from "../pieces.js";
import { scoreSheet } from "../sheet.js";
import { page, tap } from "../stage.js";
import { last } from "../words.js";

/** A trick's event holds its cards by seat. @param {GameEvent} trick @param {string[]} names */
export const trickCards = (trick, names) =>
  h(
    "div.last-trick",
    null,
    trick.cards.map((name, seat) =>
      h(
        "div",
        null,
        card(name),
        h("bdi", null, names[seat]),
        seat === trick.seat && h("span.tag.gold", null, "took it"),
      ),
    ),
  );

/** @param {Play[]} plays @param {Notice[]} notices @param {number[]} mine @param {string[]} names */
function log(plays, notices, mine, names) {
  const lines = [
    ...plays.flatMap(({ number, events }) => events.map(({ text }) => ({ at: number, text }))),
    ...notices.map(({ after, text }) => ({ at: after + 0.5, text })),
  ].sort((a, b) => a.at - b.at);
  // A turn that is under way does not count as the last one.
  const own = plays.map(({ seat }) => seat !== null && mine.includes(seat));
  const since = plays[own.lastIndexOf(true, own.lastIndexOf(false))]?.number ?? 0;
  const trick = last(plays.flatMap(({ events }) => events).filter(({ kind }) => kind === "trick"));
  /** @param {typeof lines} some */
  const list = (some) =>
    h(
      "ul.log",
      null,
      some.map(({ text }) => h("li", null, text)),
    );
  const [recent, earlier] = [lines.filter(({ at }) => at > since), lines.filter(({ at }) => at <= since)];
  return [
    trick && [h("h3", null, "The last trick"), trickCards(trick, names)],
    h("h3", null, since ? "Since your last turn" : "So far"),
    recent.length ? list(recent) : h("p.muted", null, "Nothing yet."),
    earlier.length > 0 && [h("h3", null, "Before that, latest first"), list(earlier.reverse())],
  ];
}

/** @param {Picture} picture @param {string[]} names */
export async function openStory({ mine }, names) {
  /** @type {{plays: Play[], notices: Notice[], sheet: Sheet} | void} */
  const story = await ask(`tables/${page.code}/story`).catch(explain);
  if (!story) return;
  let showSheet = false;
  /** @param {string} label @param {boolean} sheet */
  const tab = (label, sheet) =>
    h("button.chip", { "aria-pressed": sheet === showSheet, onclick: tap(() => (showSheet = sheet)) }, label);
  open("The game so far", () => [
    h("div.row", null, tab("What happened", false), tab("Score sheet", true)),
    showSheet ? scoreSheet(story.sheet, names) : log(story.plays, story.notices, mine, names),
  ]);
}

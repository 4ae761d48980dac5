// Catching up: the score sheet, and what happened in plain words.
import { getStory } from "../table/api.js";
import { h } from "../../../web/static/dom.js";
import { explain } from "../table/notes.js";
import { open } from "../table/overlay.js";
import { redraw, tap } from "../table/render.js";
import { scoreSheet } from "../table/sheet.js";
import { told } from "./news.js";
import { state } from "./state.js";

/** @param {Server.Story} story @param {Table<View>} table */
function log({ plays, notices, reactions }, { you, names }) {
  const lines = [
    ...plays.flatMap(({ number, events }) => events.map((event) => ({ at: number, text: told(event, you) }))),
    ...notices.map(({ after, text }) => ({ at: after + 0.5, text })),
    ...reactions.map(({ after, seat, text }) => ({ at: after + 0.5, text: `${names[seat]}: “${text}”` })),
  ].sort((a, b) => a.at - b.at);
  // A turn that is under way does not count as the last one.
  const own = plays.map(({ seat }) => you !== null && seat === you);
  const since = plays[own.lastIndexOf(true, own.lastIndexOf(false))]?.number ?? -1;
  /** @param {typeof lines} some */
  const list = (some) =>
    h(
      "ul.log",
      null,
      some.map(({ text }) => h("li", null, text)),
    );
  const [recent, earlier] = [lines.filter(({ at }) => at > since), lines.filter(({ at }) => at <= since)];
  return [
    h("h3", null, since < 0 ? "Move by move" : "Since your last turn"),
    recent.length ? list(recent) : h("p.muted", null, "Nothing yet."),
    earlier.length > 0 && [h("h3", null, "Before that, latest first"), list(earlier.reverse())],
  ];
}

/** It keeps up with the game while it is open. @param {() => Table<View>} current */
export async function openScores(current) {
  const panel = { number: current().number, story: await getStory().catch(explain), showsLog: false };
  if (!panel.story) return;
  /** @param {string} label @param {boolean} isLog */
  const tab = (label, isLog) =>
    h(
      "button.chip",
      { "aria-pressed": isLog === panel.showsLog, onclick: tap(() => (panel.showsLog = isLog)) },
      label,
    );
  open("Scores", () => {
    const [table, { story }] = [current(), panel];
    if (table.number !== panel.number) {
      panel.number = table.number;
      getStory().then((fresh) => ((panel.story = fresh), redraw()), explain);
    }
    if (!story) return null;
    const events = story.plays.flatMap((move) => move.events);
    return [
      h("div.row", null, tab("Score sheet", false), tab("What happened", true)),
      panel.showsLog
        ? [state.game.recap?.(table, events), log(story, table)]
        : scoreSheet(story.sheet, table.seats),
    ];
  });
}

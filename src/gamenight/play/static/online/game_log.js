// What has happened, in words: the latest move, and the whole game beside its score sheet.
import { h } from "../../../web/static/dom.js";
import { prefs } from "../../../web/static/prefs.js";
import { capitalized, isolated, last } from "../../../web/static/words.js";
import { getStory } from "../table/api.js";
import { explain } from "../table/notes.js";
import { open } from "../table/overlay.js";
import { screenKind } from "../table/page.js";
import { redraw, tap } from "../table/render.js";
import { scoreSheet } from "../table/sheet.js";
import { state } from "./state.js";

/** In letters: two lines on a small phone. */
const longest = () => (prefs().large && ["phone", "sideways"].includes(screenKind()) ? 58 : 96);

/** @param {Server.ToldEvent} event @param {number | null} you */
function told({ text, to_you }, you) {
  // The server writes "You" wherever it falls in a sentence.
  return capitalized(((you !== null && to_you[you]) || text).replace(/([:;] )You/g, "$1you"));
}

/** Every event of the latest move. @param {GameUi<any, unknown>} game @param {Table<View>} table */
export function latestNews(game, table) {
  const latest = table.events.filter(({ number }) => number === last(table.events)?.number);
  return latest.map((event) => game.retell?.(table, event) ?? told(event, table.you));
}

/** As many of the last sentences as the line under the bar holds. The log has the rest. @param {string[]} sentences @returns {string} */
export function brief(sentences) {
  const text = sentences.join(" ");
  if (text.length <= longest()) return text;
  return sentences.length > 1
    ? brief(sentences.slice(1))
    : `${text.slice(0, text.lastIndexOf(" ", longest()))}…`;
}

/** @param {Server.Story} story @param {Table<View>} table */
function log({ plays, notices, reactions }, { you }) {
  const lines = [
    ...plays.flatMap(({ number, events }) => events.map((event) => ({ at: number, text: told(event, you) }))),
    ...notices.map(({ after, text }) => ({ at: after + 0.5, text })),
    ...reactions.map(({ after, name, text }) => ({
      at: after + 0.5,
      text: `${isolated(name)}: “${isolated(text)}”`,
    })),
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
  const recent = lines.filter(({ at }) => at > since);
  const earlier = lines.filter(({ at }) => at <= since);
  return [
    h("h3", null, since < 0 ? "Move by move" : "Since your last turn"),
    recent.length ? list(recent) : h("p.muted", null, "Nothing yet."),
    earlier.length > 0 && [h("h3", null, "Before that, latest first"), list(earlier.reverse())],
  ];
}

/** It keeps up with the game while it is open. @param {() => Table<View>} current */
export async function openScores(current) {
  let { number } = current();
  const first = await getStory().catch(explain);
  if (!first) return;
  let story = first;
  let showsLog = false;

  /** @param {Server.Story} fresh */
  function show(fresh) {
    story = fresh;
    redraw();
  }

  /** @param {string} label @param {boolean} isLog */
  const tab = (label, isLog) =>
    h("button.chip", { "aria-pressed": isLog === showsLog, onclick: tap(() => (showsLog = isLog)) }, label);
  open("Scores", () => {
    const table = current();
    if (table.number !== number) {
      number = table.number;
      getStory().then(show, explain);
    }
    const events = story.plays.flatMap((move) => move.events);
    return [
      h("div.row", null, tab("Score sheet", false), tab("What happened", true)),
      showsLog
        ? [state.game.recap?.(table, events), log(story, table)]
        : scoreSheet(story.sheet, table.seats),
    ];
  });
}

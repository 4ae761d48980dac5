// What has just happened, in words.
import { capitalized, last } from "../../../web/static/words.js";

const LONGEST = 96; // letters, which is two lines on a small phone

/** @param {Server.ToldEvent} event @param {number | null} you */
export function told({ text, to_you }, you) {
  // The server writes "You" wherever it falls in a sentence.
  return capitalized(((you !== null && to_you[you]) || text).replace(/([:;] )You/g, "$1you"));
}

/** Every event of the latest move. @param {GameUi<any, unknown>} game @param {Table<View>} table */
export function latestNews(game, table) {
  const latest = table.events.filter(({ number }) => number === last(table.events)?.number);
  return latest.map((event) => game.retell?.(table, event) ?? told(event, table.you));
}

/** As many of the last sentences as the status line holds. The log has the rest. @param {string[]} sentences @returns {string} */
export function brief(sentences) {
  const text = sentences.join(" ");
  if (text.length <= LONGEST) return text;
  return sentences.length > 1
    ? brief(sentences.slice(1))
    : `${text.slice(0, text.lastIndexOf(" ", LONGEST))}…`;
}

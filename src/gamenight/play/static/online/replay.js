// Stepping through a finished game, with every card face up.
import { h } from "../../../web/static/dom.js";
import { card } from "../../../web/static/pieces.js";
import { last, shortName, tellApart } from "../../../web/static/words.js";
import { announce } from "../table/alerts.js";
import { getNotes, getStep } from "../table/api.js";
import { frame, tool, waiting } from "../table/frame.js";
import { explain, note } from "../table/notes.js";
import { openRules } from "../table/overlay.js";
import { hasExpert, page } from "../table/page.js";
import { drawWith, redraw } from "../table/render.js";
import { link } from "../table/result.js";
import { brief } from "./game_log.js";

const inAddress = () => Number(location.hash.slice(1)) || 0;

/** @type {Server.ReplayStep | null} */
let shown = null;
/** How many moves in. Taps can run ahead of what is shown. */
let wanted = inAddress();
/** @type {Server.CoachNote[]} */
let notes = [];
/** Review leads back to whoever the latest note was about. */
let reviewQuery = "";

/** @param {Server.ReplayStep} step */
const news = (step) =>
  last(step.news)
    ?.events.map(({ text }) => text)
    .join(" ") ?? "The game is about to begin.";

/** @param {number} asked */
async function goTo(asked) {
  const made = Math.max(0, Math.min(Math.floor(asked), shown?.moves ?? 50_000));
  wanted = made;
  const step = await getStep(made).catch(explain);
  if (!step || made !== wanted) return;
  shown = step;
  wanted = step.made;
  history.replaceState(null, "", `#${wanted}`);
  announce(news(step));
  redraw();
}

/** The replay works without them, so a failure to get them passes in silence. */
async function fetchNotes() {
  const answer = await getNotes().catch(() => ({ notes: [] }));
  if (!answer.notes) return fetchNotes();
  notes = answer.notes;
  redraw();
}

/** @param {Server.ReplayStep} step */
function extras({ made, next_choice }) {
  const next = notes.find((one) => one.made > made) ?? notes.find((one) => one.made < made);
  return h(
    "form.actions",
    { method: "post", action: `/t/${page.code}/review/${next_choice}/practice` },
    h("button", { disabled: !next_choice }, "Play on from here"),
    hasExpert &&
      h(
        "button",
        { type: "button", disabled: !next, "data-repeats": "", onclick: next && (() => goTo(next.made)) },
        next && next.made < made ? "Coach’s first note" : "Coach’s next note",
      ),
  );
}

/** @param {GameUi<any, unknown>} game @param {Server.ReplayStep} step */
function draw(game, step) {
  tellApart(step.seats.map(({ name }) => name));
  const names = step.seats.map((seat) => shortName(seat.name));
  const events = step.news.flatMap(({ number, events }) => events.map((event) => ({ ...event, number })));
  /** @type {Table<unknown>} */
  const table = {
    view: step.view,
    seats: step.seats.map((seat) => ({ ...seat, present: true })),
    names,
    number: step.made,
    you: null,
    myTurn: false,
    events,
    selection: game.emptySelection(),
    lots: [],
    move() {},
    latest: () => table,
  };
  const hands = step.hidden.flatMap((packets, seat) =>
    Object.entries(packets).map(
      ([label, cards]) =>
        cards.length > 0 &&
        h(
          "div",
          null,
          h("h3", null, `${names[seat]}’s ${label}`),
          h(
            "div.pieces",
            null,
            cards.map((name) => card(name)),
          ),
        ),
    ),
  );
  const slide = (/** @type {Event} */ event) =>
    goTo(Number(/** @type {HTMLInputElement} */ (event.target).value));
  const roundOver = last(step.news)?.events.some(({ kind }) => kind === "round");
  const advised = notes.find(({ made }) => made === step.made);
  if (advised) reviewQuery = `?seat=${advised.seat}`;
  const review = `/t/${page.code}/review${reviewQuery}`;
  return frame({
    tools: [
      link("trophy", "Result", `/t/${page.code}`),
      hasExpert && link("graduation-cap", "Review", review),
      tool("book-open", "Rules", () => openRules()),
    ],
    headline: advised
      ? `Move ${step.made + 1}: ${names[advised.seat]} to choose`
      : `Move ${step.made} of ${step.moves}`,
    notes:
      advised &&
      note("hint", ["Played: ", advised.played, h("br"), "Better: ", h("b", null, advised.better)]),
    news: brief([news(step)]),
    players: names.length,
    board: roundOver ? game.roundResult?.(table, table) : [game.board(table), h("div.revealed", null, hands)],
    scrolls: Boolean(page.hides),
    phase: "replay",
    layouts: game.layouts?.(table),
    dock: [
      h("input.slider", {
        type: "range",
        min: 0,
        max: step.moves,
        value: wanted,
        "aria-label": "Move",
        onchange: slide,
      }),
      extras(step),
      h(
        "div.actions",
        null,
        h(
          "button.big",
          { "data-repeats": "", onclick: () => goTo(wanted - 1), disabled: step.made === 0 },
          "Back",
        ),
        h(
          "button.primary.big",
          { "data-repeats": "", onclick: () => goTo(wanted + 1), disabled: step.made === step.moves },
          "Next",
        ),
      ),
    ],
  });
}

/** @param {GameUi<any, any>} game */
export function startReplay(game) {
  drawWith(() => (shown ? draw(game, shown) : waiting()));
  addEventListener("keydown", ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !(target instanceof HTMLInputElement)) goTo(wanted + by);
  });
  addEventListener("hashchange", () => goTo(inAddress()));
  goTo(wanted);
  if (hasExpert) fetchNotes();
}

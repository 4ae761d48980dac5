// Stepping through a finished game, with every card face up.
import { h } from "../../../web/static/dom.js";
import { card } from "../../../web/static/pieces.js";
import { last, shortName, tellApart } from "../../../web/static/words.js";
import { announce } from "../table/alerts.js";
import { getStep } from "../table/api.js";
import { frame, tool, waiting } from "../table/frame.js";
import { explain, note } from "../table/notes.js";
import { openRules } from "../table/overlay.js";
import { page } from "../table/page.js";
import { drawWith, redraw } from "../table/render.js";
import { link } from "../table/result.js";
import { brief } from "./game_log.js";

/** @type {Server.ReplayStep | null} */
let shown = null;
/** How many moves in. Taps can run ahead of what is shown. */
let wanted = Number(location.hash.slice(1) || page.made) || 0;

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

/** @param {Server.ReplayStep} step */
const playOn = ({ made }) =>
  h(
    "form",
    { method: "post", action: `/t/${page.code}/review/${made + 1}/practice` },
    h("button", null, "Play on", h("br"), "from here"),
  );

/** @param {GameUi<any, unknown>} game @param {Server.ReplayStep} step */
function draw(game, step) {
  tellApart(step.seats.map(({ name }) => name));
  const names = step.seats.map((seat) => shortName(seat.name));
  const events = step.news.flatMap(({ number, events }) => events.map((event) => ({ ...event, number })));
  /** @type {Table<unknown>} */
  const table = {
    view: step.view,
    seats: step.seats,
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
  const advised = page.better && step.made === Number(page.made);
  const review = `/t/${page.code}/review${page.seat ? `?seat=${page.seat}` : ""}`;
  return frame({
    tools: [
      link("trophy", "Result", `/t/${page.code}`),
      link("graduation-cap", "Review", review),
      tool("book-open", "Rules", () => openRules()),
    ],
    headline: advised
      ? `Move ${step.made + 1}: ${names[Number(page.seat)]} to choose`
      : `Move ${step.made} of ${step.moves}`,
    notes:
      advised &&
      note("hint", ["Played: ", page.played, h("br"), "Better: ", h("b", null, page.better)], playOn(step)),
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
  goTo(wanted);
}

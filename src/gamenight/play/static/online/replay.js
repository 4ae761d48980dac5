// Stepping through a finished game, with every card face up.
import { announce } from "../table/alerts.js";
import { h } from "../../../web/static/dom.js";
import { frame, tool, waiting } from "../table/frame.js";
import { getStep } from "../table/api.js";
import { explain, note } from "../table/notes.js";
import { brief } from "./news.js";
import { openRules } from "../table/overlay.js";
import { card } from "../../../web/static/pieces.js";
import { redraw } from "../table/render.js";
import { extendState, page } from "../table/state.js";
import { shortName, last } from "../../../web/static/words.js";

const state = extendState({
  game: /** @type {GameUi<any, unknown>} */ ({}),
  /** @type {Server.ReplayStep | null} */
  step: null,
  wanted: Number(location.hash.slice(1) || page.made) || 0,
});

/** @param {Server.ReplayStep} step */
const news = (step) =>
  last(step.news)
    ?.events.map(({ text }) => text)
    .join(" ") ?? "The game is about to begin.";

/** @param {number} made */
async function goTo(made) {
  state.wanted = made = Math.max(0, Math.min(Math.floor(made), state.step?.moves ?? 50_000));
  const step = await getStep(made).catch(explain);
  if (!step || made !== state.wanted) return;
  state.step = step;
  state.wanted = step.made;
  history.replaceState(null, "", `#${state.wanted}`);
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

function draw() {
  const { game, step } = state;
  if (!step) return waiting();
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
      h("a.button", { href: `/t/${page.code}` }, "Result"),
      h("a.button", { href: review }, "Review"),
      tool("Rules", () => openRules()),
    ],
    headline: advised
      ? `Move ${step.made + 1}: ${names[Number(page.seat)]} to choose`
      : `Move ${step.made} of ${step.moves}`,
    notes:
      advised &&
      note("hint", ["Played: ", page.played, h("br"), "Better: ", h("b", null, page.better)], playOn(step)),
    detail: brief([news(step)]),
    board: roundOver
      ? game.roundResult?.(table, table)
      : [game.board(table), h("div.revealed.plain-cards", null, hands)],
    scrolls: Boolean(page.hides),
    phase: "replay",
    layouts: game.layouts?.(table),
    dock: [
      h("input.slider", {
        type: "range",
        min: 0,
        max: step.moves,
        value: state.wanted,
        "aria-label": "Move",
        onchange: slide,
      }),
      h(
        "div.actions",
        null,
        h(
          "button.big",
          { "data-repeats": "", onclick: () => goTo(state.wanted - 1), disabled: step.made === 0 },
          "Back",
        ),
        h(
          "button.primary.big",
          { "data-repeats": "", onclick: () => goTo(state.wanted + 1), disabled: step.made === step.moves },
          "Next",
        ),
      ),
    ],
  });
}

/** @param {GameUi<any, any>} game */
export function startReplay(game) {
  Object.assign(state, { game, draw });
  addEventListener("keydown", ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !(target instanceof HTMLInputElement)) goTo(state.wanted + by);
  });
  goTo(state.wanted);
}

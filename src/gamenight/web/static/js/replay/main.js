// Stepping through a finished game, with every card face up.
import { announce } from "../alerts.js";
import { h } from "../dom.js";
import { frame, tool, waiting } from "../frame.js";
import { ask } from "../net.js";
import { explain } from "../notes.js";
import { openRules } from "../overlay.js";
import { card } from "../pieces.js";
import { page, perform, redraw } from "../stage.js";
import { isolated, last } from "../words.js";

/** @type {GameUi<View>} */
let game;
/** @type {{made: number, moves: number, view: View, seats: Seat[], news: Play[], hidden: Record<string, string[]>[]}} */
let step;
let wanted = Number(location.hash.slice(1)) || 0;

const news = () =>
  last(step.news)
    ?.events.map(({ text }) => text)
    .join(" ") ?? "The game is about to begin.";

/** @param {number} made */
async function goTo(made) {
  wanted = made = Math.max(0, Math.min(Math.floor(made), step?.moves ?? 50_000));
  const answer = await ask(`tables/${page.code}/steps/${made}`).catch(explain);
  if (!answer || made !== wanted) return;
  step = answer;
  wanted = step.made;
  history.replaceState(null, "", `#${wanted}`);
  announce(news());
  redraw();
}

function draw() {
  if (!step) return waiting();
  const names = step.seats.map((seat) => isolated(seat.name));
  const events = step.news.flatMap(({ number, events }) => events.map((event) => ({ ...event, number })));
  const table = {
    view: step.view,
    seats: step.seats,
    names,
    seated: false,
    myTurn: false,
    events,
    rollOff: [],
    move() {},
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
  return frame({
    tools: [
      h("a.button", { href: `/t/${page.code}` }, "Result"),
      h("a.button", { href: `/t/${page.code}/review` }, "Review"),
      tool("Rules", () => openRules()),
    ],
    headline: `Move ${step.made} of ${step.moves}`,
    detail: news(),
    board: roundOver ? game.roundResult?.(table) : [game.board(table), h("div.revealed", null, hands)],
    dock: [
      !page.hides && game.dock(table),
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
        h("button.big", { onclick: () => goTo(wanted - 1), disabled: step.made === 0 }, "Back"),
        h(
          "button.primary.big",
          { onclick: () => goTo(wanted + 1), disabled: step.made === step.moves },
          "Next",
        ),
      ),
    ],
  });
}

addEventListener("keydown", ({ key, target }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !(target instanceof HTMLInputElement)) goTo(wanted + by);
});

import(`/static/${page.folder}/table.js`).then((module) => {
  game = module;
  perform(draw);
  goTo(wanted);
});

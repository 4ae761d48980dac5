// A scorepad's page. Any phone may write; the game's own module supplies the forms.
import { announce, fanfare } from "../alerts.js";
import { h } from "../dom.js";
import { commonMenu, frame, onSharedScreen, tool, waiting } from "../frame.js";
import { ask, listen, Refusal } from "../net.js";
import { clearNote, explain, note } from "../notes.js";
import { close, confirm, open, openRules } from "../overlay.js";
import { afterwards, followRematch, result, verdict } from "../result.js";
import { scoreSheet } from "../sheet.js";
import { action, once, page, perform, redraw, tap } from "../stage.js";
import { isolated, last } from "../words.js";
import { dropDraft } from "./controls.js";
import { entries } from "./entries.js";

const TRIES = 3;

/** @type {PadUi<unknown>} */
let game;
/** @type {PadPicture} */
let picture;
/** The earlier slot that is being corrected. @type {string | null} */
let correcting = null;

/** @returns {Pad<unknown>} */
const pad = () => ({
  ...picture,
  names: picture.players.map(isolated),
  write: (slot, value) => once(() => write(slot, value)),
});

/** @param {PadPicture} next */
function show(next) {
  /** @type {PadPicture | undefined} */
  const before = picture;
  if (before && next.number < before.number) return;
  picture = next;
  followRematch(before, next);
  if (before && before.number !== next.number) announce(`${last(next.lines)?.text ?? ""}. ${headline()[0]}`);
  if (before?.status === "playing" && next.status === "finished") fanfare();
  redraw();
}

/** @param {string} slot @param {Jotting | null} value @returns {Promise<void>} */
async function write(slot, value) {
  // The id stays the same on every try, so an entry whose answer was lost still counts once.
  const entry = {
    id: crypto.getRandomValues(new Uint32Array(3)).join("-"),
    slot,
    value,
    seen: picture.versions[slot] ?? 0,
  };
  clearNote();
  for (let tries = 1; ; tries++) {
    try {
      const answer = await ask(`pads/${page.code}/entries`, entry, 4_000);
      correcting = null;
      return show(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 0 && tries < TRIES) continue;
      if (error.doubt)
        return confirm("Is that right?", error.message, "Count it anyway", () =>
          write(slot, { ...value, sure: true }),
        );
      return explain(error);
    }
  }
}

/** @param {string} slot */
function correct(slot) {
  dropDraft(picture, slot);
  correcting = slot;
  clearNote();
  close();
}

/** @param {boolean} aside */
const putAside = (aside) =>
  ask(`pads/${page.code}/aside`, { aside }).then(() => aside && location.assign("/"), explain);

function menu() {
  const end = () =>
    confirm(
      "End the game now?",
      "Whoever is ahead wins. You can carry on later if you change your mind.",
      "End it",
      () => write("end", {}),
    );
  return [
    !picture.finished && [
      game.menu?.(pad()),
      h(
        "div.buttons",
        null,
        h("button", { onclick: () => putAside(true) }, "Put aside for later"),
        h("button.danger", { onclick: end }, "End early"),
      ),
    ],
    commonMenu(),
  ];
}

const lineFor = (/** @type {string} */ slot) =>
  picture.lines.find((line) => line.slot === slot)?.text ?? game.describe(pad(), slot);
const needsFirst = () =>
  correcting === "first" || (!("first" in picture.slots) && !picture.lines.length && !picture.finished);

/** @returns {[string, string]} */
function headline() {
  if (needsFirst()) return [game.firstQuestion, `${page.title} · ${isolated(page.rules)}`];
  if (correcting) return ["Correcting an entry", lineFor(correcting)];
  if (picture.finished)
    return [verdict(picture, pad().names), "end" in picture.slots ? "The game was ended early." : ""];
  return picture.snag
    ? ["An entry needs mending", "Nothing is lost. Later entries wait until it is mended."]
    : game.prompt(pad());
}

function corrections() {
  const slot = correcting ?? "";
  const remove = () => confirm("Remove this entry?", lineFor(slot), "Remove it", () => write(slot, null));
  return h(
    "div.buttons",
    { key: "corrections" },
    h("button", { onclick: tap(() => (correcting = null)) }, "Leave it as it is"),
    slot !== "first" && h("button", { onclick: remove }, "Remove"),
  );
}

/** @returns {{board: Child, dock?: Child, phase?: string}} */
function scene() {
  const now = pad();
  if (picture.finished && !correcting) {
    const carryOn =
      "end" in picture.slots &&
      h(
        "div.actions",
        null,
        action("button", "Carry on playing", () => now.write("end", null)),
      );
    return {
      phase: "over",
      board: result(picture, picture.sheet, now.names, null, {}),
      dock: !onSharedScreen && [carryOn, afterwards(picture, true)],
    };
  }
  if (onSharedScreen) return { board: game.board(now) };
  if (needsFirst()) {
    const seats = now.names.map((name, seat) =>
      action("button.big", name, () => now.write("first", { seat: game.firstSeat(seat, now.names.length) })),
    );
    return { phase: "first", board: h("div.stack.first", null, seats), dock: correcting && corrections() };
  }
  if (!correcting && picture.status === "aside")
    return {
      board: game.board(now),
      dock: h(
        "div.actions",
        null,
        h("button.primary.big", { onclick: () => putAside(false) }, "Resume the game"),
      ),
    };
  if (!correcting && picture.snag) return { board: game.board(now) };
  const form = game.form(now, correcting ?? game.nextSlot(now));
  return { board: form.board ?? game.board(now), dock: [correcting && corrections(), form.dock] };
}

function draw() {
  if (!picture) return waiting();
  const { snag } = picture;
  const [title, detail] = headline();
  const tools = [
    tool("Menu", () => open("Menu", menu)),
    tool("Rules", () => openRules()),
    tool("Score sheet", () => open("Score sheet", () => scoreSheet(picture.sheet, pad().names))),
    tool("Correct", () => open("Correct an entry", () => entries(pad(), game, correct))),
  ];
  const notes =
    snag &&
    !correcting &&
    note(
      "bad",
      `“${lineFor(snag.slot)}” cannot be. ${snag.reason}`,
      h("button.primary", { onclick: () => correct(snag.slot) }, "Mend it"),
    );
  return frame({
    tools,
    number: picture.number,
    headline: title,
    detail,
    urgent: Boolean(correcting) || picture.status === "finished",
    notes,
    ...scene(),
  });
}

import(`/static/${page.folder}/pad.js`).then((module) => {
  game = module;
  perform(draw);
  listen(show);
});

// The one passing message: a refusal or a hint. News takes the status line, so that nothing moves.
import { h } from "../../../web/static/dom.js";
import { Refusal } from "../../../web/static/net.js";
import { openRules } from "./overlay.js";
import { redraw, tap } from "./render.js";
import { state } from "./state.js";

/** @param {"bad" | "hint" | "news"} kind @param {string} text @param {string | null} [rule] */
export function say(kind, text, rule) {
  const said = (state.note = { kind, text, rule });
  if (kind === "news") setTimeout(() => state.note === said && (clearNote(), redraw()), 5_000);
  redraw();
}

export function clearNote() {
  state.note = null;
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  say("bad", error.message, error.rule);
  if (state.note && error.status === 0) state.note.offline = true;
}

/** @param {string} kind @param {Child} text @param {...Child} buttons */
export const note = (kind, text, ...buttons) =>
  h(
    `div.note.notice.${kind}`,
    { key: `${kind} ${text}`, role: kind === "bad" ? "alert" : "status" },
    h("p", null, text),
    h("div.replies", null, buttons),
  );

export const passingNews = () => (state.note?.kind === "news" ? state.note.text : "");

export function currentNote() {
  if (!state.note || state.note.kind === "news") return null;
  const { kind, text, parts, rule } = state.note;
  const [words, button] = parts?.() ?? [text, null];
  return note(
    kind,
    words,
    button,
    rule && h("button", { onclick: () => openRules(rule) }, "Rule"),
    h("button", { onclick: tap(clearNote), "aria-label": "Dismiss" }, "✕"),
  );
}

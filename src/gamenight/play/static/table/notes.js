// The one passing message: a refusal or a hint. News takes the line under the bar, so that nothing moves.
import { h } from "../../../web/static/dom.js";
import { Refusal } from "../../../web/static/net.js";
import { icon } from "../../../web/static/pieces.js";
import { open, openRules } from "./overlay.js";
import { redraw, tap } from "./render.js";

const NEWS_SHOWN_FOR = 5_000; // ms

/** @type {{kind: "bad" | "hint" | "news", text: string, rule?: string | null, hint?: Server.Hint, offline?: boolean} | null} */
let said = null;

/** @param {"bad" | "hint" | "news"} kind @param {string} text @param {string | null} [rule] */
export function say(kind, text, rule) {
  const own = { kind, text, rule };
  said = own;
  if (kind === "news")
    setTimeout(() => {
      if (said !== own) return;
      clearNote();
      redraw();
    }, NEWS_SHOWN_FOR);
  redraw();
}

/** The coach's plain words, with the figures a tap away. @param {Server.Hint} hint */
export function sayHint(hint) {
  said = { kind: "hint", text: hint.plain, hint };
  redraw();
}

/** @param {unknown} error @param {"bad" | "hint"} [kind] for a refusal that the server gave */
export function explain(error, kind = "bad") {
  if (!(error instanceof Refusal)) throw error;
  const offline = error.status === 0;
  said = { kind: offline ? "bad" : kind, text: error.message, rule: error.rule, offline };
  redraw();
}

export function clearNote() {
  said = null;
}

export function clearNoteUnlessNews() {
  if (said?.kind !== "news") clearNote();
}

export function clearOfflineNote() {
  if (said?.offline) clearNote();
}

/** @param {string} kind @param {Child} text @param {...Child} buttons */
export const note = (kind, text, ...buttons) =>
  h(
    `div.note.notice.${kind}`,
    { key: `${kind} ${text}`, role: kind === "bad" ? "alert" : "status" },
    h("p", null, text),
    h("div.replies", null, buttons),
  );

/** The whole caveat is with the figures, since a phone has room for three short lines. @param {Server.Hint} hint */
export const plainWords = ({ plain, caveat }) => [
  plain,
  caveat && [" ", h("small", null, "(Not the expert’s hint.)")],
];

/** @param {Server.Hint} hint */
const whyButton = ({ plain, reason }) =>
  plain !== reason && h("button", { onclick: () => open("Why?", () => h("p", null, reason)) }, "Why?");

export const passingNews = () => (said?.kind === "news" ? said.text : "");

export function currentNote() {
  if (!said || said.kind === "news") return null;
  const { kind, text, hint, rule } = said;
  return note(
    kind,
    hint ? plainWords(hint) : text,
    hint && whyButton(hint),
    rule && h("button", { onclick: () => openRules(rule) }, "Rule"),
    h("button", { onclick: tap(clearNote), "aria-label": "Dismiss" }, icon("x")),
  );
}

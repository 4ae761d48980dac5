// The one passing message above the controls: a refusal, a hint or a piece of news.
import { h } from "./dom.js";
import { Refusal } from "./net.js";
import { openRules } from "./overlay.js";
import { redraw, tap } from "./stage.js";

/** @type {{kind: "bad" | "hint" | "news", text: string, rule?: string | null} | null} */
let current = null;

/** @param {"bad" | "hint" | "news"} kind @param {string} text @param {string | null} [rule] */
export function say(kind, text, rule) {
  const said = (current = { kind, text, rule });
  if (kind === "news") setTimeout(() => current === said && (clearNote(), redraw()), 5_000);
  redraw();
}

export function clearNote() {
  current = null;
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  say("bad", error.message, error.rule);
}

/** @param {string} kind @param {Child} text @param {...Child} buttons */
export const note = (kind, text, ...buttons) =>
  h(
    `div.note.notice.${kind}`,
    { key: `${kind} ${text}`, role: kind === "bad" ? "alert" : "status" },
    h("p", null, text),
    buttons,
  );

export function currentNote() {
  if (!current) return null;
  const { kind, text, rule } = current;
  return note(
    kind,
    text,
    rule && h("button", { onclick: () => openRules(rule) }, "Rule"),
    h("button", { onclick: tap(clearNote), "aria-label": "Dismiss" }, "✕"),
  );
}

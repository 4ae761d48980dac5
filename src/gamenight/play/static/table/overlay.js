// A panel over the table. The table stays as it is underneath, selection and all.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { page } from "./page.js";
import { redraw, tap } from "./render.js";

/** A question is about the position in which it was asked. @type {Readonly<{title: string, content: () => Child, isQuestion: boolean, opener: Element | null}> | null} */
let panel = null;
/** The rulebook's script and styles, fetched once. @type {Promise<unknown> | undefined} */
let rulebookParts;

export const currentPanel = () => panel;

/** @param {string} title @param {() => Child} content */
export function open(title, content, { isQuestion = false } = {}) {
  panel = { title, content, isQuestion, opener: panel?.opener ?? document.activeElement };
  redraw();
}

/** Close it without a redraw, for use while one is under way or about to be. */
export function dropPanel() {
  panel = null;
}

export function close() {
  const opener = panel?.opener;
  panel = null;
  redraw();
  if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
}

export function overlay() {
  if (!panel) return null;
  return h(
    "div.backdrop",
    {
      key: `overlay ${panel.title}`,
      onclick: (/** @type {Event} */ event) => {
        if (event.target === event.currentTarget) close();
      },
    },
    h(
      "div.overlay.panel",
      { role: "dialog", "aria-modal": true, "aria-labelledby": "overlay-title", tabindex: -1 },
      h(
        "div.overlay-head",
        null,
        h("h2", { id: "overlay-title" }, panel.title),
        h("button", { onclick: close }, icon("x"), "Close"),
      ),
      h("div.overlay-body.stack", { tabindex: 0, role: "group", "aria-label": panel.title }, panel.content()),
    ),
  );
}

/** Ask before something that is probably a slip. @param {string} question @param {string} why @param {string} yes @param {() => unknown} proceed */
export function confirm(question, why, yes, proceed) {
  function goOn() {
    close();
    proceed();
  }
  const content = () => [
    h("p", null, why),
    h(
      "div.buttons",
      null,
      h("button.primary", { onclick: close }, "No, go back"),
      h("button.danger", { onclick: tap(goOn) }, yes),
    ),
  ];
  open(question, content, { isQuestion: true });
}

/** @param {string | null} [rule] the section to show, in place of the search box */
export async function openRules(rule) {
  const waiting = () =>
    h("div.rules-panel", { key: "rules", "data-filled-by-hand": "" }, "Fetching the rules…");
  open(`${page.title} rules`, waiting);
  rulebookParts ??= new Promise((done) =>
    document.head.append(
      h("script", { type: "module", src: "/house_rules/static/search.js" }),
      h("link", { rel: "stylesheet", href: "/house_rules/static/rules.css", onload: done, onerror: done }),
    ),
  );
  const markup = await fetch(`/t/${page.code}/rules/fragment`)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  await rulebookParts;
  const box = document.querySelector(".rules-panel");
  if (!box) return;
  // The server's own template, with every name in it escaped.
  box.innerHTML = markup ?? "The rules could not be fetched. Close this and try again.";
  const section = document.getElementById(`rule-${rule}`);
  section?.classList.add("cited");
  if (section) section.scrollIntoView();
  else box.querySelector("input")?.focus();
}

addEventListener("keydown", (event) => {
  if (!panel) return;
  if (event.key === "Escape") close();
  if (event.key !== "Tab") return;
  const stops = [
    .../** @type {NodeListOf<HTMLElement>} */ (
      document.querySelectorAll(".overlay :is(a, button, input, summary, [tabindex]):not(:disabled)")
    ),
  ];
  const first = stops[0];
  const final = stops[stops.length - 1];
  const leaving = event.shiftKey
    ? document.activeElement === first || document.activeElement?.matches(".overlay")
    : document.activeElement === final;
  if (leaving) {
    event.preventDefault();
    (event.shiftKey ? final : first).focus();
  }
});

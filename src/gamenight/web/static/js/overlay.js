// A panel over the table. The table stays as it is underneath, selection and all.
import { h } from "./dom.js";
import { page, redraw, tap } from "./stage.js";

/** @type {{title: string, content: () => Child, opener: Element | null} | null} */
let shown = null;

/** @param {string} title @param {() => Child} content */
export function open(title, content) {
  shown = { title, content, opener: shown?.opener ?? document.activeElement };
  redraw();
}

export function close() {
  const opener = shown?.opener;
  shown = null;
  redraw();
  if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
}

export function overlay() {
  if (!shown) return null;
  return h(
    "div.backdrop",
    {
      key: `overlay ${shown.title}`,
      onclick: (/** @type {Event} */ event) => {
        if (event.target === event.currentTarget) close();
      },
    },
    h(
      "div.overlay",
      { role: "dialog", "aria-modal": true, "aria-labelledby": "overlay-title", tabindex: -1 },
      h(
        "div.overlay-head",
        null,
        h("h2", { id: "overlay-title" }, shown.title),
        h("button", { onclick: close }, "Close"),
      ),
      h("div.overlay-body.stack", { tabindex: 0, role: "group", "aria-label": shown.title }, shown.content()),
    ),
  );
}

/** Ask before something that is probably a slip. @param {string} question @param {string} why @param {string} yes @param {() => unknown} proceed */
export function confirm(question, why, yes, proceed) {
  open(question, () => [
    h("p", null, why),
    h(
      "div.buttons",
      null,
      h("button.primary", { onclick: close }, "No, go back"),
      h("button.danger", { onclick: tap(() => (close(), proceed())) }, yes),
    ),
  ]);
}

/** @type {HTMLElement | undefined} */
let rulebook;

/** @param {string | null} [rule] the section to show */
export async function openRules(rule) {
  const address = `/t/${page.code}/rules`;
  let waiting = "Fetching the rules…";
  open(`${page.title} rules`, () => [rulebook ?? h("p", null, waiting)]);
  if (!rulebook) {
    document.head.append(h("link", { rel: "stylesheet", href: "/static/css/rules.css" }));
    const response = await fetch(`${address}/fragment`).catch(() => null);
    if (response?.ok) {
      const markup = await response.text();
      // The server's own template, with every name in it escaped.
      (rulebook = h("div", { key: "rulebook" })).innerHTML = markup;
    } else waiting = "The rules could not be fetched. Close this and try again.";
    redraw();
  }
  const section = document.getElementById(`rule-${rule}`);
  rulebook?.querySelector(".cited")?.classList.remove("cited");
  section?.classList.add("cited");
  section?.scrollIntoView();
}

addEventListener("keydown", (event) => {
  if (!shown) return;
  if (event.key === "Escape") close();
  if (event.key !== "Tab") return;
  const stops = [
    .../** @type {NodeListOf<HTMLElement>} */ (
      document.querySelectorAll(".overlay :is(a, button, input, summary, [tabindex]):not(:disabled)")
    ),
  ];
  const [first, final] = [stops[0], stops[stops.length - 1]];
  const leaving = event.shiftKey
    ? document.activeElement === first || document.activeElement?.matches(".overlay")
    : document.activeElement === final;
  if (leaving) {
    event.preventDefault();
    (event.shiftKey ? final : first).focus();
  }
});

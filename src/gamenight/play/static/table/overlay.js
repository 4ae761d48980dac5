// A panel over the table. The table stays as it is underneath, selection and all.
import { h } from "../../../web/static/dom.js";
import { redraw, tap } from "./render.js";
import { page, state } from "./state.js";

/** @param {string} title @param {() => Child} content */
export function open(title, content) {
  state.overlay = { title, content, opener: state.overlay?.opener ?? document.activeElement };
  redraw();
}

export function close() {
  const opener = state.overlay?.opener;
  state.overlay = null;
  redraw();
  if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
}

export function overlay() {
  if (!state.overlay) return null;
  return h(
    "div.backdrop",
    {
      key: `overlay ${state.overlay.title}`,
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
        h("h2", { id: "overlay-title" }, state.overlay.title),
        h("button", { onclick: close }, "Close"),
      ),
      h(
        "div.overlay-body.stack",
        { tabindex: 0, role: "group", "aria-label": state.overlay.title },
        state.overlay.content(),
      ),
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
  if (state.overlay) state.overlay.isQuestion = true;
}

/** @param {string | null} [rule] the section to show */
export async function openRules(rule) {
  const address = `/t/${page.code}/rules`;
  let waiting = "Fetching the rules…";
  open(`${page.title} rules`, () => [state.rulebook ?? h("p", null, waiting)]);
  if (!state.rulebook) {
    document.head.append(h("link", { rel: "stylesheet", href: "/house_rules/static/rules.css" }));
    const response = await fetch(`${address}/fragment`).catch(() => null);
    if (response?.ok) {
      const markup = await response.text();
      // The server's own template, with every name in it escaped.
      (state.rulebook = h("div", { key: "rulebook" })).innerHTML = markup;
    } else waiting = "The rules could not be fetched. Close this and try again.";
    redraw();
  }
  const section = document.getElementById(`rule-${rule}`);
  state.rulebook?.querySelector(".cited")?.classList.remove("cited");
  section?.classList.add("cited");
  section?.scrollIntoView();
}

addEventListener("keydown", (event) => {
  if (!state.overlay) return;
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

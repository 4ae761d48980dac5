// The layout that tables, scorepads and replays share. Each part keeps its place, so updates move no control.
import { h } from "../../../web/static/dom.js";
import { hasOtherScreens } from "../../../web/static/edition.js";
import { icon } from "../../../web/static/pieces.js";
import { displayControls } from "../../../web/static/prefs.js";
import { tryOut } from "./alerts.js";
import { connectionTrouble } from "./connection.js";
import { invitation, inviteButtons } from "./invitation.js";
import { currentMoment } from "./moments.js";
import { currentNote, passingNews } from "./notes.js";
import { open, openRules, overlay } from "./overlay.js";
import { isWide, onSharedScreen, page, screenKind } from "./page.js";
import { action, redraw } from "./render.js";

/** A control of the bar. @param {string} sign @param {string} label @param {(() => unknown) | false | null} onclick */
export const tool = (sign, label, onclick) =>
  h("button", { onclick: onclick || null, disabled: !onclick, key: label }, icon(sign), label);

/** @param {(() => unknown) | null} undo @param {unknown} [means] what it takes back */
export const undoTool = (undo, means) =>
  action("button", [icon("undo-2"), "Undo"], undo, { key: "Undo", means });

/** A line of a menu. @param {string} sign @param {Child} label @param {string | (() => unknown)} to an address, or what to do @param {Child} [now] its present value */
export const item = (sign, label, to, now) =>
  h(
    typeof to === "string" ? "a.button" : "button",
    typeof to === "string" ? { href: to } : { onclick: to },
    icon(sign),
    h("span", null, label),
    now && h("span.muted", null, now),
  );

/** @param {Server.Prefs} change */
function showChange(change) {
  tryOut(change);
  redraw();
}

/** Every menu ends with these. @param {(keyof Server.Prefs)[]} choices this game's own display choices */
export const commonMenu = (choices = []) => [
  page.rulebook && item("book-open", "Rules", () => openRules()),
  hasOtherScreens && item("qr-code", "Invite", () => open("Invite", () => [invitation(), inviteButtons()])),
  hasOtherScreens && item("tv", "Show on a TV", `/tv/directions?back=/t/${page.code}`),
  item("settings", "Display and sound", () =>
    open("Display and sound", () => h("div", null, displayControls(showChange, choices))),
  ),
  item("house", "Home", "/"),
];

/** @param {Frame} parts */
export function frame(parts) {
  const { tools, headline, urgent, board, notes, dock, above, phase = "playing", number } = parts;
  const kind = screenKind();
  const passing = connectionTrouble() || passingNews();
  const hasNews = parts.news !== undefined;
  const detail = (!hasNews && passing) || parts.detail;
  const fitted = kind !== "tiny" && (onSharedScreen || !parts.scrolls);
  const shownNotes = h("div.notes", { key: "notes" }, !onSharedScreen && [notes, currentNote()]);
  const status = h(
    "div.status",
    { key: "status", class: { urgent } },
    h(
      "div.bar",
      null,
      h(
        "div.prompt",
        { "data-fit": kind !== "tiny" && `${headline} ${detail}` },
        h(
          "div",
          null,
          headline && h("h2", null, headline),
          " ",
          h("p", { class: { passing: detail === passing } }, detail),
        ),
      ),
      !onSharedScreen && h("nav", { "aria-label": "Table" }, tools),
    ),
    hasNews && h("p.news", { class: { passing } }, passing || parts.news),
  );
  return [
    h(
      `div.frame.${page.folder}.${phase}.${kind}`,
      {
        "data-number": number,
        class: {
          felt: !parts.onPaper,
          crowded: (parts.players ?? 0) > 4,
          wide: isWide(),
          noted: shownNotes.childElementCount > 0 && !passing,
        },
      },
      h(
        "main",
        null,
        h("h1.unseen", null, page.title),
        status,
        shownNotes,
        h(
          "div.board",
          {
            key: `board ${phase} ${fitted}`,
            tabindex: 0,
            role: "group",
            "aria-label": "The table",
            "data-fit": fitted && (parts.scene ?? phase),
            "data-layouts": parts.layouts?.join(" "),
          },
          h("div.felt-top", null, board),
        ),
        dock && h("div.dock", { key: "dock" }, dock),
        onSharedScreen &&
          phase !== "lobby" &&
          h(
            "div.corner",
            { key: "corner" },
            h("a", { href: `/t/${page.code}` }, page.title),
            invitation(false),
          ),
        currentMoment(),
        above,
      ),
    ),
    overlay(),
  ];
}

export const waiting = () =>
  frame({
    tools: h("a.button", { href: "/" }, icon("house"), "Home"),
    headline: "Finding the table…",
    board: null,
  });

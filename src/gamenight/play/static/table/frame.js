// The layout that tables, scorepads and replays share. Each part keeps its place, so updates move no control.
import { h } from "../../../web/static/dom.js";
import { displayControls } from "../../../web/static/prefs.js";
import { tryOut } from "./alerts.js";
import { connectionTrouble } from "./connection.js";
import { invitation, inviteButtons } from "./invitation.js";
import { currentMoment } from "./moments.js";
import { currentNote, passingNews } from "./notes.js";
import { open, overlay } from "./overlay.js";
import { isWide, onSharedScreen, page, screenKind } from "./page.js";
import { redraw } from "./render.js";

/** @param {string} label @param {(() => unknown) | false} onclick */
export const tool = (label, onclick) => h("button", { onclick, disabled: !onclick, key: label }, label);

/** @param {Server.Prefs} change */
function showChange(change) {
  tryOut(change);
  redraw();
}

/** The lower half of every menu. */
export const commonMenu = () => [
  h(
    "div.buttons",
    null,
    h("button", { onclick: () => open("Invite", () => [invitation(), inviteButtons()]) }, "Invite"),
    h("a.button", { href: `/t/${page.code}/screen` }, "Show on a TV"),
    h("a.button", { href: "/" }, "Home"),
  ),
  h("h3", null, "This device"),
  h("div", null, displayControls(showChange)),
];

/** @param {Frame} parts */
export function frame(parts) {
  const { tools, headline, urgent, board, notes, dock, above, phase = "playing", number } = parts;
  const kind = screenKind();
  const detail = connectionTrouble() || passingNews() || parts.detail;
  const fitted = kind !== "tiny" && (onSharedScreen || !parts.scrolls);
  const shownNotes = h("div.notes", { key: "notes" }, !onSharedScreen && [notes, currentNote()]);
  const title = h("h1", null, h("a", { href: onSharedScreen ? `/t/${page.code}` : "/" }, page.title));
  return [
    h(
      `div.frame.${page.folder}.${phase}.${kind}`,
      {
        "data-number": number,
        class: {
          wide: isWide(),
          noted: shownNotes.childElementCount > 0 && !connectionTrouble() && !passingNews(),
        },
      },
      h("header.bar", null, title, !onSharedScreen && h("nav", { "aria-label": "Table" }, tools)),
      h(
        "main",
        null,
        h(
          "div.status",
          { key: "status", class: { urgent }, "data-fit": kind !== "tiny" && `${headline} ${detail}` },
          h("div", null, h("h2", null, headline), h("p", { class: { news: passingNews() } }, detail)),
        ),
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
        onSharedScreen && phase !== "lobby" && h("div.corner", { key: "corner" }, invitation(false)),
        currentMoment(),
        above,
      ),
    ),
    overlay(),
  ];
}

export const waiting = () =>
  frame({ tools: h("a.button", { href: "/" }, "Home"), headline: "Finding the table…", board: null });

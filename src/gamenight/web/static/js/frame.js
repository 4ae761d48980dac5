// The layout that tables, scorepads and replays share. Each part keeps its place, so updates move no control.
import { tryOut } from "./alerts.js";
import { h } from "./dom.js";
import { currentNote } from "./notes.js";
import { open, overlay } from "./overlay.js";
import { displayControls } from "./prefs.js";
import { redraw } from "./render.js";
import { page, state } from "./state.js";

export const onSharedScreen = page.mode === "screen";

export const invitation = () =>
  h(
    "div.invitation",
    null,
    h("img", {
      src: `/t/${page.code}/qr.svg`,
      alt: "A QR code that opens this table",
      width: 150,
      height: 150,
    }),
    h(
      "div",
      null,
      h("p", null, "Scan to join, or use the code"),
      h("p.code", null, page.code),
      h("p.link", null, h("a", { href: page.link }, page.link.replace(/^\w+:\/\//, ""))),
    ),
  );

/** @param {string} label @param {(() => unknown) | false} onclick */
export const tool = (label, onclick) => h("button", { onclick, disabled: !onclick, key: label }, label);

/** The lower half of every menu. */
export const commonMenu = () => [
  h("h3", null, "This device"),
  h(
    "div",
    null,
    displayControls((change) => (tryOut(change), redraw())),
  ),
  h(
    "div.buttons",
    null,
    h("button", { onclick: () => open("Invite", invitation) }, "Invite"),
    h("a.button", { href: `/t/${page.code}/screen` }, "Show on a TV"),
    h("a.button", { href: "/" }, "Home"),
  ),
];

/**
 * @param {{tools: Child, headline: string, detail?: string, urgent?: boolean, board: Child, notes?: Child, dock?: Child, phase?: string, number?: number}} parts
 */
export function frame({ tools, headline, detail, urgent, board, notes, dock, phase = "playing", number }) {
  const title = h("h1", null, h("a", { href: onSharedScreen ? `/t/${page.code}` : "/" }, page.title));
  return [
    h(
      `div.frame.${page.folder}.${phase}`,
      { "data-number": number },
      h("header.bar", null, title, !onSharedScreen && h("nav", { "aria-label": "Table" }, tools)),
      h(
        "main",
        null,
        h(
          "div.status",
          { key: "status", class: { urgent } },
          h("h2", null, headline),
          h("p", null, state.connection.trouble || detail),
        ),
        h(
          "div.board",
          { key: `board ${phase}`, tabindex: 0, role: "group", "aria-label": "The table" },
          board,
        ),
        h("div.notes", { key: "notes" }, !onSharedScreen && [notes, currentNote()]),
        dock && h("div.dock", { key: "dock" }, dock),
        onSharedScreen && phase !== "lobby" && h("div.corner", { key: "corner" }, invitation()),
      ),
    ),
    overlay(),
  ];
}

export const waiting = () =>
  frame({ tools: h("a.button", { href: "/" }, "Home"), headline: "Finding the table…", board: null });

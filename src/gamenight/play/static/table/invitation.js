// Getting a table's address to someone. Copying and sharing by the browser exist only on HTTPS.
import { h } from "../../../web/static/dom.js";
import { say } from "./notes.js";
import { close } from "./overlay.js";
import { page } from "./page.js";
import { redraw } from "./render.js";

const ASK_EVERY = 5_000; // ms

let latest = page.invitation;
let asking = false;

/** The host may turn the public address on or off while this page is open. */
async function keepCurrent() {
  if (asking) return;
  asking = true;
  const fresh = await fetch(`/t/${page.code}/invitation`, { cache: "no-store" })
    .then((answer) => (answer.ok ? answer.text() : latest))
    .catch(() => latest);
  if (fresh !== latest) {
    latest = fresh;
    redraw();
  }
  setTimeout(() => {
    asking = false;
    if (document.querySelector(".sending")) keepCurrent();
  }, ASK_EVERY);
}

/** A TV's corner has no room for the passphrase. */
export function invitation(withPassphrase = true) {
  const host = new URL(page.link).host;
  return h(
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
      h("p", null, "Scan this, or go to ", h("a.address", { href: page.link }, host), " and type"),
      h("p.code", null, page.code),
    ),
    withPassphrase &&
      h(
        "p.passphrase",
        null,
        "If it asks, the passphrase is ",
        h("b", null, h("bdi", null, page.passphrase)),
      ),
  );
}

/** @param {string} text */
async function copy(text) {
  const field = /** @type {HTMLTextAreaElement} */ (h("textarea.unseen", { readonly: true }, text));
  const focused = document.activeElement;
  document.body.append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  // Unlike navigator.clipboard, this works on plain HTTP too.
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  close();
  say(
    copied ? "news" : "bad",
    copied ? "Copied. Paste it into a message." : `This browser would not copy: ${text}`,
  );
}

/** @param {string} message the table's address is added to it */
export function sendButtons(message) {
  keepCurrent();
  /** @type {Server.Invitation} */
  const { link, only_at_home } = JSON.parse(latest);
  const text = `${message} ${link}${only_at_home ? " (It works only on our Wi-Fi.)" : ""}`;
  const buttons = h(
    "div.buttons",
    null,
    h("button", { onclick: () => copy(text) }, "Copy"),
    // iPhones want "&body" and Android "?body".
    h("a.button", { href: `sms:?&body=${encodeURIComponent(text)}` }, "Text it"),
    "share" in navigator &&
      h("button", { onclick: () => navigator.share({ text }).catch(() => {}) }, "Share"),
  );
  const reach = only_at_home
    ? [
        "A sent link works only on the home Wi-Fi, until the host turns on ",
        h("b", null, "Reach us from anywhere"),
        ".",
      ]
    : "A sent link works anywhere, and lets its reader in.";
  return h("div.sending", null, buttons, h("p.small", null, reach));
}

export const inviteButtons = () => sendButtons(`Come and play ${page.title}!`);

// Getting a table's address to someone. Copying and sharing by the browser exist only on HTTPS.
import { h } from "../../../web/static/dom.js";
import { say } from "./notes.js";
import { close } from "./overlay.js";
import { page } from "./page.js";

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
  const text = `${message} ${page.link}`;
  return h(
    "div.buttons",
    null,
    h("button", { onclick: () => copy(text) }, "Copy"),
    // iPhones want "&body" and Android "?body".
    h("a.button", { href: `sms:?&body=${encodeURIComponent(text)}` }, "Text it"),
    "share" in navigator &&
      h("button", { onclick: () => navigator.share({ text }).catch(() => {}) }, "Share"),
  );
}

export const inviteButtons = () => sendButtons(`Come and play ${page.title}!`);

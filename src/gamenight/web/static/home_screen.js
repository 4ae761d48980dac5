// An iPhone's home-screen app shows a download with no way back, and may not print. Safari does both.
import { h } from "./dom.js";

/** @param {string} words @param {string} address */
function offerSafari(words, address) {
  document.querySelector(".to-safari")?.remove();
  const link = h("a.button.primary", { href: `x-safari-${address}` }, "Open in Safari");
  const offer = h(
    "div.to-safari.panel.stack.no-print",
    { role: "dialog", "aria-label": "Open in Safari" },
    h("p", null, words),
    h("div.buttons", null, link, h("button", { onclick: () => offer.remove() }, "Close")),
    // The link works from iOS 17.
    h("p.small.muted", null, "Or open Safari yourself, and go to ", h("b", null, location.host)),
  );
  document.body.append(offer);
  link.focus();
}

if (navigator.standalone)
  document.addEventListener("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest("a[download], #print");
    if (control instanceof HTMLAnchorElement) {
      event.preventDefault();
      offerSafari("To save this file, open it in Safari.", control.href);
    } else if (control) offerSafari("If it does not print from here, print it from Safari.", location.href);
  });

// An iPhone has alerts only in a home-screen app. Over plain HTTP it has none, so there an icon opens Safari, with its seats.
if (location.protocol === "https:")
  document.querySelector("link[rel=manifest]")?.setAttribute("href", "/web/static/manifest_https.json");

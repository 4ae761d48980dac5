// A link carries its parcel after the `#`, which no browser sends. This sends it, to be shown.
const form = /** @type {HTMLFormElement} */ (document.getElementById("by-link"));

function send() {
  if (!location.hash) return;
  form.carried.value = location.hash.slice(1);
  // Otherwise Back would only send it again.
  history.replaceState(null, "", location.pathname);
  form.submit();
}

send();
// A link to the page that is already open changes only its ending.
addEventListener("hashchange", send);

export {};

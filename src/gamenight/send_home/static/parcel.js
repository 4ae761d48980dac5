// A link carries its parcel after the `#`, which no browser sends. This sends it, to be shown.
const form = /** @type {HTMLFormElement} */ (document.getElementById("by-link"));
const ending = location.hash.slice(1);

if (ending) {
  // Otherwise Back would only send it again.
  history.replaceState(null, "", location.pathname);
  form.carried.value = ending;
  form.submit();
}

export {};

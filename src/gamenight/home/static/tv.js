// A shared screen asks to stay awake. One that came by way of /tv also goes wherever the server says.
const EVERY = 2_000; // ms
const PATIENCE = 10_000;
const showing = location.pathname;

/** A browser drops the lock whenever the page is hidden, and has none to give on plain HTTP. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

/** It leaves the page only once the server has answered, so a restart never strands it on an error page. */
async function follow() {
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE);
  try {
    const answer = await fetch(`/api/tv?showing=${showing}`, { signal: request.signal });
    if (answer.status === 401) return location.reload(); // to ask for the new passphrase
    const { screen } = await answer.json();
    if (answer.ok && screen !== showing) return location.replace(`${screen}?follow`);
  } catch {
    // The page that is showing says that it is reconnecting.
  }
  setTimeout(follow, EVERY);
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
if (location.search === "?follow") {
  history.replaceState(null, "", "/tv");
  setTimeout(follow, EVERY);
}

export {};

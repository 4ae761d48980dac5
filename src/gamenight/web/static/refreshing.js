// Keeps the `data-refreshed` parts of a page current, without disturbing anything that is being typed.
import { drawEmblems } from "./badges.js";
import { merge } from "./dom.js";

const PATIENCE = 5_000; // ms
const outOfDate = /** @type {HTMLElement} */ (document.getElementById("out-of-date"));
const { address, every } = /** @type {Record<string, string>} */ (outOfDate.dataset);
let request = new AbortController();
let timer = 0;

/** @param {Document} fresh */
function show(fresh) {
  drawEmblems(fresh);
  for (const opened of document.querySelectorAll("details[open]"))
    fresh.getElementById(opened.id)?.setAttribute("open", "");
  for (const part of document.querySelectorAll("[data-refreshed]"))
    merge(part, [.../** @type {HTMLElement} */ (fresh.getElementById(part.id)).childNodes]);
  dispatchEvent(new Event("refreshed"));
}

/** @param {number} wait */
function refreshIn(wait) {
  clearTimeout(timer);
  timer = setTimeout(refresh, wait);
}

async function refresh() {
  refreshIn(2 * PATIENCE);
  if (document.hidden) return;
  request.abort();
  const own = new AbortController();
  request = own;
  // A phone that has just woken may have no network yet, and then its request neither fails nor ends.
  const patience = setTimeout(() => (outOfDate.hidden = false), PATIENCE);
  const answer = await fetch(address, { signal: own.signal })
    .then((response) => response.text())
    .catch(() => "");
  clearTimeout(patience);
  if (own !== request) return;
  refreshIn(Number(every));
  const fresh = new DOMParser().parseFromString(answer, "text/html");
  outOfDate.hidden = !!fresh.querySelector("[data-refreshed]");
  if (outOfDate.hidden) show(fresh);
}

refreshIn(Number(every));
document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);
// The back button can bring back the page just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && refresh());

// Keeps the home page's turns and scores current, without disturbing a code that is being typed.
import { merge } from "./dom.js";
import { emblem } from "./players.js";

const REFRESH_EVERY = 10_000; // ms, and the longest wait for an answer
const outOfDate = /** @type {HTMLElement} */ (document.getElementById("out-of-date"));
let request = new AbortController();

/** @param {Document} home */
function drawEmblems(home) {
  for (const spot of /** @type {NodeListOf<HTMLElement>} */ (home.querySelectorAll("[data-badge]"))) {
    const { badge, bot, person } = spot.dataset;
    const level = /** @type {Server.SeatStatus["bot"]} */ (bot || null);
    spot.replaceWith(emblem({ name: "", badge: Number(badge), bot: level, person: !!person, present: true }));
  }
}

/** @param {Document} fresh */
function show(fresh) {
  drawEmblems(fresh);
  for (const opened of document.querySelectorAll("details[open]"))
    fresh.getElementById(opened.id)?.setAttribute("open", "");
  for (const part of document.querySelectorAll("[data-refreshed]"))
    merge(part, [.../** @type {HTMLElement} */ (fresh.getElementById(part.id)).childNodes]);
}

async function refresh() {
  if (document.hidden) return;
  request.abort();
  const own = (request = new AbortController());
  // A phone that has just woken may have no network yet, and then its request neither fails nor ends.
  const patience = setTimeout(() => (outOfDate.hidden = false), REFRESH_EVERY / 2);
  const answer = await fetch("/", { signal: own.signal })
    .then((response) => response.text())
    .catch(() => "");
  clearTimeout(patience);
  if (own !== request) return;
  const fresh = new DOMParser().parseFromString(answer, "text/html");
  outOfDate.hidden = !!fresh.querySelector("[data-refreshed]");
  if (outOfDate.hidden) show(fresh);
}

drawEmblems(document);
setInterval(refresh, REFRESH_EVERY);
document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);
// The back button can bring back the page just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && refresh());

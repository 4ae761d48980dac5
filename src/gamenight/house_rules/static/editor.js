// Asks the server what the options in the form come to, and shows it as they change.

/** @typedef {Server.RulesPreview | Server.PreviewRefusal} Preview */

const TYPING_PAUSE = 300; // ms
const FIELD_MARGIN = 8; // px
const UNREACHABLE = "The summary could not be brought up to date. What you have typed is still here.";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (byId("editor"));
const [preview, fault, warning, effect] = ["preview", "fault", "warning", "effect"].map(byId);
let latestRequest = 0;
let typingTimer = 0;

/** @returns {Promise<Preview>} */
async function ask() {
  try {
    const response = await fetch(form.dataset.preview ?? "", { method: "POST", body: new FormData(form) });
    return await response.json();
  } catch {
    return { reason: UNREACHABLE, option: null };
  }
}

function statements() {
  const lines = preview.querySelectorAll(".parts li, tbody tr, .notice");
  return [...lines].map((line) => (line.textContent ?? "").replace(/\s+/g, " ").trim());
}

/** @param {string} html @param {string[]} changed */
function showRules(html, changed) {
  const before = statements();
  preview.innerHTML = html;
  for (const setting of form.querySelectorAll("[data-option]")) {
    setting.classList.toggle("changed", changed.includes(setting.getAttribute("data-option") ?? ""));
  }
  for (const group of form.querySelectorAll("[data-group]")) {
    const tag = /** @type {HTMLElement} */ (group.querySelector("summary .tag"));
    const number = group.querySelectorAll(".changed").length;
    tag.hidden = !number;
    tag.textContent = `${number} changed`;
  }
  // On a phone the summary is far below, so the line that changed is repeated beside Save.
  const after = statements();
  const added = after.find((line) => !before.includes(line));
  const dropped = before.find((line) => !after.includes(line));
  if (added) effect.textContent = `Now: ${added}`;
  else if (dropped) effect.textContent = `No longer: ${dropped}`;
}

async function refresh() {
  latestRequest++;
  const number = latestRequest;
  const answer = await ask();
  if (number !== latestRequest) return;
  const refused = "reason" in answer;
  fault.hidden = !refused;
  fault.textContent = refused ? answer.reason : "";
  warning.textContent = refused ? "" : answer.warnings.join(" ");
  warning.hidden = !warning.textContent;
  effect.textContent = "";
  for (const input of form.querySelectorAll("input")) {
    input.setAttribute("aria-invalid", String(refused && input.name === answer.option));
  }
  if (!refused) showRules(answer.html, answer.changed);
  uncoverFocusedField();
}

// The bar with Save grows with its messages, and could hide the field that they are about.
function uncoverFocusedField() {
  const field = form.querySelector("input:focus")?.getBoundingClientRect();
  const bar = form.querySelector(".save-bar")?.getBoundingClientRect();
  if (!field || !bar || field.top > bar.bottom) return;
  scrollBy(0, Math.max(0, field.bottom + FIELD_MARGIN - bar.top));
}

// A link to a folded option opens its fold. Safari does not do that by itself.
function showLinkedOption() {
  const setting = document.getElementById(location.hash.slice(1));
  setting?.closest("details")?.setAttribute("open", "");
  setting?.scrollIntoView();
}

showLinkedOption();
addEventListener("hashchange", showLinkedOption);
form.addEventListener("input", () => {
  clearTimeout(typingTimer);
  typingTimer = window.setTimeout(refresh, TYPING_PAUSE);
});

export {};

// Names the choices of winner after the players and teams as they are typed. Each choice is a list of lines.
import { isolated, listing } from "../../web/static/words.js";

const choice = /** @type {HTMLSelectElement} */ (document.querySelector("select[name=winner]"));
const form = /** @type {HTMLFormElement} */ (choice.form);
const [byScore, ...options] = choice.options;

function show() {
  const typed = new FormData(form);
  const names = typed.getAll("name").map((name) => String(name).trim());
  const teams = typed.getAll("team");
  /** @param {number} line @param {number} other */
  const together = (line, other) => line === other || (teams[line] && teams[line] === teams[other]);
  const chosen = choice.selectedOptions[0];
  const offered = new Map();
  for (const option of options) {
    const lines = option.value.split(" ").map(Number);
    const winners = names.filter((name, line) => name && lines.some((other) => together(line, other)));
    option.text = listing(winners.map(isolated));
    if (winners.length && (option === chosen || !offered.has(option.text))) offered.set(option.text, option);
  }
  choice.replaceChildren(byScore, ...offered.values());
  choice.value = chosen.isConnected ? chosen.value : byScore.value;
}

form.addEventListener("input", (event) => event.target === choice || show());
show();

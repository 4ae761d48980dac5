// Shows who is with whom, as names are typed and a number of teams is chosen.
import { isolated, listing, range, teamName } from "../../../web/static/words.js";

const choice = /** @type {HTMLSelectElement} */ (document.querySelector("select[name=teams]"));
const form = /** @type {HTMLFormElement} */ (choice.form);
const usual = [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-teams]"))];

function show() {
  const typed = new FormData(form);
  const names = typed.getAll("name").flatMap((name) => String(name).trim() || []);
  const rules = usual.find(({ dataset }) => dataset.rules === typed.get("rules")) ?? usual[0];
  const teams = Number(choice.value || rules.dataset.teams?.split(" ")[names.length - 1]);
  /** @param {number} team */
  const members = (team) => listing(names.filter((_, seat) => seat % teams === team).map(isolated));
  const lines =
    teams < names.length
      ? range(teams).map((team) => `${teamName(team)}: ${members(team)}`)
      : [teams === names.length ? "Everyone plays alone." : `That needs ${teams} players or more.`];
  const items = lines.map((line) => Object.assign(document.createElement("li"), { textContent: line }));
  document.getElementById("teams-shown")?.replaceChildren(...(names.length > 1 ? items : []));
}

// A tap on a known name fills a field with no input event.
for (const event of ["input", "click"]) form.addEventListener(event, show);
show();

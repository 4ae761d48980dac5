// The list of players for real dice and cards: a known name is one tap, and one empty line shows at a time.
import { h } from "../../../web/static/dom.js";
import { isolated, listing, range, teamName } from "../../../web/static/words.js";

const lines = [...document.querySelectorAll(".player-line")].map((line) => ({
  line,
  fields: [...line.querySelectorAll("input")], // the name, and perhaps its score
}));
const chips = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#people button"))];
const typed = () => lines.map(({ fields }) => fields.map((field) => field.value));

function refresh() {
  const filled = typed()
    .map((values) => values.some(Boolean))
    .lastIndexOf(true);
  lines.forEach(({ line, fields }, index) =>
    line.toggleAttribute("hidden", index > filled + 1 && !fields[0].required),
  );
  for (const chip of chips)
    chip.setAttribute("aria-pressed", String(typed().some(([name]) => name === chip.textContent)));
}

for (const chip of chips) {
  chip.onclick = () => {
    const name = chip.textContent ?? "";
    const before = typed().filter((values) => values.some(Boolean));
    const others = before.filter(([other]) => other !== name);
    const now = others.length < before.length ? others : [...before, [name]];
    lines.forEach(({ fields }, index) =>
      fields.forEach((field, at) => (field.value = now[index]?.[at] ?? "")),
    );
    refresh();
  };
}
document.addEventListener("input", refresh);
refresh();

/** Shows who is with whom, as names are typed and a number of teams is chosen. @param {HTMLSelectElement} choice */
function showTeams(choice) {
  const form = /** @type {HTMLFormElement} */ (choice.form);
  const usual = [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-teams]"))];
  const sent = new FormData(form);
  const names = sent.getAll("name").flatMap((name) => String(name).trim() || []);
  const rules = usual.find(({ dataset }) => dataset.rules === sent.get("rules")) ?? usual[0];
  const teams = Number(choice.value || rules.dataset.teams?.split(" ")[names.length - 1]);
  /** @param {number} team */
  const members = (team) => listing(names.filter((_, seat) => seat % teams === team).map(isolated));
  const texts =
    teams < names.length
      ? range(teams).map((team) => `${teamName(team)}: ${members(team)}`)
      : [teams === names.length ? "Everyone plays alone." : `That needs ${teams} players or more.`];
  const items = texts.map((text) => h("li", null, text));
  document.getElementById("teams-shown")?.replaceChildren(...(names.length > 1 ? items : []));
}

const teamChoice = document.querySelector("select[name=teams]");
if (teamChoice instanceof HTMLSelectElement) {
  // A tap on a known name fills a field with no input event.
  for (const event of ["input", "click"])
    teamChoice.form?.addEventListener(event, () => showTeams(teamChoice));
  showTeams(teamChoice);
}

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

const filledLines = () => typed().filter((values) => values.some(Boolean));

/** @param {string[][]} now */
function fill(now) {
  lines.forEach(({ fields }, index) => fields.forEach((field, at) => (field.value = now[index]?.[at] ?? "")));
  refresh();
}

for (const chip of chips) {
  chip.onclick = () => {
    const name = chip.textContent ?? "";
    const before = filledLines();
    const others = before.filter(([other]) => other !== name);
    fill(others.length < before.length ? others : [...before, [name]]);
  };
}
document.addEventListener("input", refresh);
refresh();

const changePartners = document.getElementById("change-partners");
// The first player stays, and the others each move up a seat.
changePartners?.addEventListener("click", () => {
  const [first, second, ...rest] = filledLines();
  fill([first, ...rest, second]);
});

/** Shows who is with whom, as names are typed and a number of teams is chosen. @param {HTMLSelectElement} choice */
function showTeams(choice) {
  const form = /** @type {HTMLFormElement} */ (choice.form);
  const usual = [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-teams]"))];
  const sent = new FormData(form);
  const given = sent.getAll("name").flatMap((name) => String(name).trim() || []);
  // Until there are two names, a table of four shows how partners sit.
  const names = given.length > 1 ? given : range(4).map((seat) => given[seat] ?? `Player ${seat + 1}`);
  const rules = usual.find(({ dataset }) => dataset.rules === sent.get("rules")) ?? usual[0];
  const usualTeams = Number(rules.dataset.teams?.split(" ")[names.length - 1]);
  choice.options[0].text = usualTeams < names.length ? `${usualTeams} teams, as usual` : "No teams, as usual";
  const teams = Number(choice.value || usualTeams);
  const partnered = teams < names.length;
  /** @param {number} team */
  const members = (team) => listing(names.filter((_, seat) => seat % teams === team).map(isolated));
  /** @param {number} team */
  const card = (team) => h("li.felt", null, h("small", null, `${teamName(team)}: `), members(team));
  const alone = teams === names.length ? "Everyone plays alone." : `That needs ${teams} players or more.`;
  document
    .getElementById("teams-shown")
    ?.replaceChildren(...(partnered ? range(teams).map(card) : [h("li", null, alone)]));
  changePartners?.toggleAttribute("hidden", !partnered || given.length < 2);
}

const teamChoice = document.querySelector("select[name=teams]");
if (teamChoice instanceof HTMLSelectElement) {
  // A tap on a known name fills a field with no input event.
  for (const event of ["input", "click"])
    teamChoice.form?.addEventListener(event, () => showTeams(teamChoice));
  showTeams(teamChoice);
}

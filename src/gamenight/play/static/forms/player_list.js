// The list of players for real dice and cards: a known name is one tap, and one empty line shows at a time.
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

export {};

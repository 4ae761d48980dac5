// The scorepad's list of players: a known name is one tap, and only one empty field shows at a time.
const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".player input"))];
const chips = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#people button"))];

function refresh() {
  const filled = fields.map((field) => field.value !== "").lastIndexOf(true);
  fields.forEach((field, index) =>
    field.parentElement?.toggleAttribute("hidden", index > filled + 1 && !field.required),
  );
  for (const chip of chips)
    chip.setAttribute("aria-pressed", String(fields.some((field) => field.value === chip.textContent)));
}

for (const chip of chips) {
  chip.onclick = () => {
    const name = chip.textContent ?? "";
    const names = fields.map((field) => field.value).filter(Boolean);
    const now = names.includes(name) ? names.filter((other) => other !== name) : [...names, name];
    fields.forEach((field, index) => (field.value = now[index] ?? ""));
    refresh();
  };
}
fields.forEach((field) => field.addEventListener("input", refresh));
refresh();

export {};

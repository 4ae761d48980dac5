// Keeps the first-time questions and the link to the rulebook in step with the rule set that is picked.
const choice = /** @type {HTMLElement} */ (document.getElementById("rule-choice"));

function follow() {
  const picked = /** @type {HTMLInputElement} */ (choice.querySelector("[name=rules]:checked")).value;
  for (const questions of choice.querySelectorAll("details"))
    questions.hidden = questions.dataset.preset !== picked;
  for (const link of choice.querySelectorAll("a")) link.search = `?rules=${picked}`;
}

choice.addEventListener("change", follow);
// Going back to this page restores the pick without a change event.
addEventListener("pageshow", follow);

export {};

// Shows the rules that match the search box as it is typed in. A table's panel gets its box late, so the page listens.
const UNREACHABLE = "The game’s computer did not answer. Check the Wi-Fi, then type again.";

addEventListener("input", async ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.form?.matches(".search"))) return;
  const answers = /** @type {Element} */ (document.querySelector(".answers"));
  const [question, address] = [target.value.trim(), new URL(target.form.action)];
  if (!question) return answers.replaceChildren();
  address.searchParams.set("q", question);
  const markup = await fetch(address)
    .then((response) => (response.ok ? response.text() : UNREACHABLE))
    .catch(() => UNREACHABLE);
  // The server's own template, with the question and every note escaped.
  if (question === target.value.trim()) answers.innerHTML = markup;
});

// The answer is already there, so Enter only puts a phone's keyboard away.
addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement && event.target.matches(".search"))) return;
  event.preventDefault();
  event.target.querySelector("input")?.blur();
});

export {};

// Changing how the file is read shows the result at once.
for (const control of document.querySelectorAll("select, [data-reads-again] input")) {
  control.addEventListener("change", () => {
    const form = /** @type {HTMLFormElement} */ (control.closest("form"));
    form.action = `${form.action.split("#")[0]}#${control.closest("[id]")?.id}`;
    form.submit();
  });
}

// On a phone, the columns to check would be out of sight behind the date and the game.
for (const scroller of document.querySelectorAll("#how-read .scroller")) {
  const cell = scroller.querySelector(".asked") ?? scroller.querySelector(".scores");
  if (cell) scroller.scrollLeft = cell.getBoundingClientRect().left - scroller.getBoundingClientRect().left;
}

export {};

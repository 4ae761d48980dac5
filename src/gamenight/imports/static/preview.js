// Changing how a column or a sheet is read shows the result at once.
for (const select of document.querySelectorAll("select")) {
  select.addEventListener("change", () => {
    const form = /** @type {HTMLFormElement} */ (select.form);
    form.action = `${form.action.split("#")[0]}#how-read`;
    form.submit();
  });
}

// On a phone, the columns to check would be out of sight behind the date and the game.
for (const scroller of document.querySelectorAll("#how-read .scroller")) {
  const cell = scroller.querySelector(".asked") ?? scroller.querySelector(".scores");
  if (cell) scroller.scrollLeft = cell.getBoundingClientRect().left - scroller.getBoundingClientRect().left;
}

export {};

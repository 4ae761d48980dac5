// The Print button does nothing without a script, so it is hidden until this runs.
const button = /** @type {HTMLButtonElement} */ (document.getElementById("print"));
button.hidden = false;
button.addEventListener("click", () => print());

export {};

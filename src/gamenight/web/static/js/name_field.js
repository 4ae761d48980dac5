// A phone usually belongs to one person, so it remembers their name.
const field = /** @type {HTMLInputElement} */ (document.getElementById("name"));
field.value ||= localStorage.getItem("name") ?? "";
field.form?.addEventListener("submit", () => localStorage.setItem("name", field.value));

export {};

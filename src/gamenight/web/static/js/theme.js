// Runs before the first paint, so that no page flashes in the wrong theme. prefs.js writes what it reads.
(() => {
  const dark = matchMedia("(prefers-color-scheme: dark)");

  function apply() {
    const { theme = "auto", large, fourColours } = JSON.parse(localStorage.getItem("prefs") ?? "{}");
    const root = document.documentElement.dataset;
    root.theme = theme === "auto" ? (dark.matches ? "dark" : "light") : theme;
    root.print = large ? "large" : "usual";
    root.suits = fourColours ? "four" : "two";
  }

  apply();
  dark.addEventListener("change", apply);
  addEventListener("storage", apply);
})();

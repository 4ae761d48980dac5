// Runs before the first paint, so that no page flashes in the wrong theme. Its functions are global.

/** @param {string} name */
function readCookie(name) {
  return decodeURIComponent(document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "");
}

/** The changes that prefs.js has yet to get to the server. @returns {Server.Prefs} */
function unsavedPrefs() {
  return JSON.parse(localStorage.getItem("prefs") ?? "{}");
}

/** This phone's name and display choices. @returns {Server.Prefs} */
function readPrefs() {
  return { ...JSON.parse(readCookie("gamenight_prefs") || "{}"), ...unsavedPrefs() };
}

(() => {
  const dark = matchMedia("(prefers-color-scheme: dark)");

  function apply() {
    const { theme, large, four_colors } = readPrefs();
    const root = document.documentElement.dataset;
    root.theme = !theme || theme === "auto" ? (dark.matches ? "dark" : "light") : theme;
    root.print = large ? "large" : "usual";
    root.suits = four_colors ? "four" : "two";
  }

  apply();
  dark.addEventListener("change", apply);
  addEventListener("storage", apply);
})();

// This device's own display and sound settings.
import { h } from "./dom.js";

/** @typedef {{theme?: string, large?: boolean, fourColours?: boolean, sound?: boolean, buzz?: boolean, oneTap?: boolean}} Prefs */

/** @returns {Prefs} */
export const prefs = () => JSON.parse(localStorage.getItem("prefs") ?? "{}");

/** @param {(change: Prefs) => void} changed */
export function displayControls(changed) {
  const now = prefs();

  /** @param {Prefs} change */
  function set(change) {
    localStorage.setItem("prefs", JSON.stringify({ ...prefs(), ...change }));
    dispatchEvent(new Event("storage"));
    changed(change);
  }

  /** @param {Exclude<keyof Prefs, "theme">} name @param {string} label */
  const toggle = (name, label) =>
    h(
      "label.switch",
      null,
      h("input", { type: "checkbox", checked: now[name], onchange: () => set({ [name]: !now[name] }) }),
      label,
    );

  const themes = Object.entries({ auto: "Automatic", light: "Light", dark: "Dark" }).map(([theme, label]) =>
    h(
      "button.chip",
      { "aria-pressed": theme === (now.theme ?? "auto"), onclick: () => set({ theme }) },
      label,
    ),
  );
  return [
    h("div.row", { role: "group", "aria-label": "Theme" }, themes),
    toggle("large", "Large print"),
    toggle("fourColours", "Four-color cards"),
    toggle("oneTap", "One-tap play: a card or a bid goes at once"),
    toggle("sound", "Sound: dice, cards and a chime on my turn"),
    "vibrate" in navigator && toggle("buzz", "Vibrate when it is my turn"),
  ];
}

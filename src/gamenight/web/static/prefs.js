// This phone's name, display and sound settings. The server keeps them, and a change waits in localStorage
// until it has got there.
import { h } from "./dom.js";

const THEMES = /** @type {const} */ ([
  ["auto", "Automatic"],
  ["light", "Light"],
  ["dark", "Dark"],
]);

export const prefs = readPrefs;

let saving = false;

async function save() {
  const body = JSON.stringify(unsavedPrefs());
  if (saving || body === "{}") return;
  saving = true;
  const answer = await fetch("/api/prefs", { method: "POST", body }).catch(() => null);
  saving = false;
  if (body !== JSON.stringify(unsavedPrefs())) return save();
  if (answer?.ok) localStorage.removeItem("prefs");
}

/** @param {Server.Prefs} change */
export function changePrefs(change) {
  localStorage.setItem("prefs", JSON.stringify({ ...unsavedPrefs(), ...change }));
  dispatchEvent(new Event("storage"));
  save();
}

/** @param {(change: Server.Prefs) => void} changed @param {(keyof Server.Prefs)[]} choices of those that only some games have */
export function displayControls(changed, choices = ["four_colors", "one_tap"]) {
  const now = prefs();

  /** @param {Server.Prefs} change */
  function set(change) {
    changePrefs(change);
    changed(change);
  }

  /** @param {Exclude<keyof Server.Prefs, "theme" | "name">} name @param {string} label */
  const toggle = (name, label) =>
    h(
      "label.switch",
      null,
      h("input", { type: "checkbox", checked: now[name], onchange: () => set({ [name]: !now[name] }) }),
      label,
    );

  const themes = THEMES.map(([theme, label]) =>
    h(
      "button.chip",
      { "aria-pressed": theme === (now.theme ?? "auto"), onclick: () => set({ theme }) },
      label,
    ),
  );
  return [
    h("div.row", { role: "group", "aria-label": "Theme" }, themes),
    toggle("large", "Large print"),
    choices.includes("four_colors") && toggle("four_colors", "Four-color cards"),
    choices.includes("one_tap") && toggle("one_tap", "One-tap play in Bid: a card or a bid goes at once"),
    toggle("sound", "Sound: dice, cards and a chime on my turn"),
    "vibrate" in navigator && toggle("buzz", "Vibrate when it is my turn"),
  ];
}

save();

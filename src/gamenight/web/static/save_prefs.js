// The server keeps a phone's preferences. A change waits in localStorage until it has got there.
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

save();

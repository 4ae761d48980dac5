// A QR code or an invitation ends in `#key=…`. This takes it out of the address, and uses it if it is needed.

const gate = /** @type {HTMLFormElement | null} */ (document.getElementById("gate"));

function useKey() {
  const key = location.hash.match(/^#key=(\w+)/)?.[1];
  if (!key) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (!gate) return;
  gate.classList.add("scanned");
  gate.key.value = key;
  gate.submit();
}

// Any other ending, such as the games that a phone is sending home, follows the form through its redirect.
if (gate && !location.hash.startsWith("#key=")) gate.action = `/gate${location.hash}`;
useKey();
// A link to the page that is already open changes only its ending.
addEventListener("hashchange", useKey);
// The back button can bring back the form as it was sent.
addEventListener("pageshow", ({ persisted }) => persisted && gate && location.reload());

export {};

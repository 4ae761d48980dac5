// Getting someone's attention: the screen reader, a chime and a buzz.
import { prefs } from "./prefs.js";
import { state } from "./state.js";

function wakeAudio() {
  const audio = (state.audio ??= new AudioContext());
  audio.resume();
  return audio;
}

// Browsers let a page make sound only once it has been touched.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => prefs().sound && wakeAudio());

/** @param {number[]} pitches */
function chime(pitches) {
  if (!prefs().sound) return;
  const out = wakeAudio();
  pitches.forEach((pitch, index) => {
    const [tone, volume, start] = [out.createOscillator(), out.createGain(), out.currentTime + index * 0.13];
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(out.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

export function callToTurn() {
  chime([659, 880]);
  if (prefs().buzz) navigator.vibrate?.(150);
}

export const fanfare = () => chime([523, 659, 784, 1047]);

/** Give a sample of what was just switched on. @param {import("./prefs.js").Prefs} change */
export function tryOut(change) {
  if (change.sound || change.buzz) callToTurn();
}

/** @param {string} text */
export function announce(text) {
  const region = document.getElementById("announcer");
  if (region && text) region.textContent = text;
}

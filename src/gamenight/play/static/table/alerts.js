// Getting someone's attention: the screen reader, a chime and a buzz.
import { prefs } from "../../../web/static/prefs.js";

/** @type {AudioContext | null} */
let audio = null;

function wakeAudio() {
  audio ??= new AudioContext();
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
    const tone = out.createOscillator();
    const volume = out.createGain();
    const start = out.currentTime + index * 0.13;
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(out.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

/** Short bursts of filtered noise. @param {number[]} times in seconds from now @param {number} pitch @param {number} length in seconds */
function knock(times, pitch, length) {
  if (!prefs().sound) return;
  const out = wakeAudio();
  const buffer = out.createBuffer(1, Math.round(out.sampleRate * length), out.sampleRate);
  const wave = buffer.getChannelData(0);
  for (const at of wave.keys()) wave[at] = (Math.random() * 2 - 1) * (1 - at / wave.length) ** 4;
  for (const time of times) {
    const noise = out.createBufferSource();
    const filter = out.createBiquadFilter();
    noise.buffer = buffer;
    filter.type = "bandpass";
    filter.frequency.value = pitch * (0.8 + Math.random() * 0.4);
    noise.connect(filter).connect(out.destination);
    noise.start(out.currentTime + time);
  }
}

export const SOUNDS = {
  dice: () => knock([0, 0.05, 0.12, 0.16, 0.25, 0.31, 0.42], 2_400, 0.04),
  card: () => knock([0], 4_500, 0.07),
  shuffle: () => knock([0, 0.04, 0.08, 0.12, 0.16, 0.2, 0.24, 0.28, 0.32], 5_000, 0.05),
};

export function callToTurn() {
  chime([659, 880]);
  if (prefs().buzz) navigator.vibrate?.(150);
}

export const fanfare = () => chime([523, 659, 784, 1047]);

/** Give a sample of what was just switched on. @param {Server.Prefs} change */
export function tryOut(change) {
  if (change.sound || change.buzz) callToTurn();
}

/** @param {string} text */
export function announce(text) {
  const region = document.getElementById("announcer");
  if (region && text) region.textContent = text;
}

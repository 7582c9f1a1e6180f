// The horn. A browser allows sound only once the page has been tapped.

import { Context, ignoreSilentSwitch, wakesInTime } from "../shared/chime.js";

const NOTES_HZ = [311, 392];
const SECONDS = 1.2;

/** @type {AudioContext | null} */
let audio = null;

export function allowSound() {
  if (!audio && Context) {
    ignoreSilentSwitch();
    audio = new Context();
  }
  wakeSound();
}

/** Locking an iPhone suspends its sound, and unlocking it does not always bring that back. */
export async function wakeSound() {
  if (audio && audio.state !== "running") await audio.resume().catch(() => {});
}

export async function soundHorn() {
  if (!audio) return;
  if (navigator.vibrate) navigator.vibrate([300, 100, 300]);
  if (!(await wakesInTime(audio))) return;
  const volume = audio.createGain();
  volume.gain.value = 0.15;
  volume.connect(audio.destination);
  for (const note of NOTES_HZ) {
    const tone = audio.createOscillator();
    tone.type = "sawtooth";
    tone.frequency.value = note;
    tone.connect(volume);
    tone.start();
    tone.stop(audio.currentTime + SECONDS);
  }
}

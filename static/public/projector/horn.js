// The horn. A browser makes no sound until somebody has pressed something on the page.

import { chime } from "../../shared/chime.js";

const CHORD_HZ = [233, 294, 349];
const SECONDS = 2.5;

let audio = null;

export const soundAllowed = () => audio?.state === "running";

export async function allowSound(allowed) {
  audio ??= new AudioContext();
  await (allowed ? audio.resume() : audio.suspend());
}

export function soundChime() {
  if (soundAllowed()) chime(audio);
}

export function soundHorn(seconds = SECONDS) {
  if (!soundAllowed()) return;
  const [start, volume] = [audio.currentTime, new GainNode(audio, { gain: 0 })];
  volume.gain.linearRampToValueAtTime(0.3, start + 0.04);
  volume.gain.setValueAtTime(0.3, start + seconds * 0.85);
  volume.gain.linearRampToValueAtTime(0, start + seconds);
  volume.connect(audio.destination);
  for (const frequency of CHORD_HZ) {
    const tone = new OscillatorNode(audio, { type: "sawtooth", frequency });
    tone.connect(volume);
    tone.onended = () => volume.disconnect();
    tone.start(start);
    tone.stop(start + seconds);
  }
}

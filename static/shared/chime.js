// The chime that every screen plays, three rising notes, and what it takes for a phone to make any sound.

export const Context = window.AudioContext || window.webkitAudioContext;
const NOTES_HZ = [659, 831, 988];
const APART = 0.22;
const RINGS = 0.9;
const TOO_LATE_MS = 2000;

/** An iPhone's silent switch mutes every other kind of audio session. */
export function ignoreSilentSwitch() {
  if (navigator.audioSession) navigator.audioSession.type = "playback";
}

/**
 * Whether sound can be made now. The browser may hold it back until the next tap, long after it has meant anything.
 * @param {AudioContext} audio
 */
export async function wakesInTime(audio) {
  const due = performance.now();
  if (audio.state !== "running") await audio.resume().catch(() => {});
  return audio.state === "running" && performance.now() - due <= TOO_LATE_MS;
}

/** @type {(audio: AudioContext | null, buzzMs?: number[]) => Promise<void>} */
export async function ring(audio, buzzMs = [300, 120, 300]) {
  if (navigator.vibrate && (!navigator.userActivation || navigator.userActivation.hasBeenActive)) navigator.vibrate(buzzMs);
  if (audio && (await wakesInTime(audio))) chime(audio);
}

/** @param {AudioContext} audio */
export function chime(audio) {
  NOTES_HZ.forEach((frequency, place) => {
    const start = audio.currentTime + place * APART;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.type = "triangle";
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.5, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RINGS);
    tone.connect(volume);
    volume.connect(audio.destination);
    tone.onended = () => volume.disconnect();
    tone.start(start);
    tone.stop(start + RINGS);
  });
}

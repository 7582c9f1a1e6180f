// The sound of the horn. A browser allows sound only once the page has been tapped.

const Context = window.AudioContext || window.webkitAudioContext;
const NOTES_HZ = [311, 392];
const SECONDS = 1.2;

let audio = null;

export function allowSound() {
  if (!audio && Context) audio = new Context();
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

export function soundHorn() {
  // A suspended context would play the horn at the next tap instead, long after it had meant anything.
  if (!audio || audio.state !== "running") return;
  if (navigator.vibrate) navigator.vibrate([300, 100, 300]);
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

import { preferences } from "./storage.js";

/** Each note is a pitch in hertz, then its start and its length in seconds. */
const SOUNDS = {
  move: [[300, 0, 0.07]],
  turn: [
    [300, 0, 0.07],
    [784, 0.08, 0.2],
  ],
  notice: [
    [659, 0, 0.15],
    [880, 0.12, 0.25],
  ],
  end: [
    [523, 0, 0.2],
    [659, 0.13, 0.2],
    [784, 0.26, 0.45],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers let a page make sound only once somebody has touched it.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!preferences().muted) (audio ??= new AudioContext()).resume();
  });
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (preferences().muted) return;
  if (navigator.userActivation?.hasBeenActive) audio ??= new AudioContext();
  if (!audio) return;
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

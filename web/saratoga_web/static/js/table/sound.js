import { settings } from "../ui/settings.js";

/** Each sound is a few notes: [pitch in Hz, start in seconds, length in seconds]. */
const SOUNDS = {
  place: [[210, 0, 0.06]],
  turn: [[330, 0, 0.04]],
  home: [
    [660, 0, 0.09],
    [880, 0.05, 0.14],
  ],
  refuse: [[120, 0, 0.12]],
  count: [[440, 0, 0.12]],
  start: [[880, 0, 0.3]],
  call: [880, 1175, 880, 1175].map((pitch, index) => [pitch, index * 0.18, 0.3]),
  win: [523, 659, 784, 1047].map((pitch, index) => [pitch, index * 0.11, 0.45]),
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name @param {boolean} [wanted] */
export function playSound(name, wanted = settings.sound) {
  if (!wanted) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") {
    audio.resume();
    // Notes scheduled before the first gesture would all sound together after it.
    if (navigator.userActivation?.hasBeenActive === false) return;
  }
  for (const [frequency, offset, length] of SOUNDS[name]) {
    const start = audio.currentTime + offset;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.16, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

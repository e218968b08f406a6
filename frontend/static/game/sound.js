/** Sounds, synthesised so that there is nothing to download. */

import { options } from "../ui/options.js";

/** Each sound's pitches in hertz, the seconds between them, and the seconds that each rings. */
const SOUNDS = {
  move: { pitches: [210], apart: 0, ring: 0.06 },
  undo: { pitches: [160], apart: 0, ring: 0.07 },
  deal: { pitches: [200, 215, 230, 245, 260, 275], apart: 0.035, ring: 0.04 },
  refuse: { pitches: [140, 110], apart: 0.08, ring: 0.09 },
  run: { pitches: [523, 659, 784], apart: 0.07, ring: 0.35 },
  win: { pitches: [523, 659, 784, 1047, 784, 1047, 1319], apart: 0.11, ring: 0.6 },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!options.sound) return;
  audio ??= new AudioContext();
  audio.resume();
  const { pitches, apart, ring } = SOUNDS[name];
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * apart;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.22, start).exponentialRampToValueAtTime(0.001, start + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + ring);
  }
}

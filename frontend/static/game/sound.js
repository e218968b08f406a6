/** The sounds of cards, made from noise so that there is nothing to download. */

/**
 * One contact of a card with the table or another card.
 * @typedef {object} Touch
 * @property {number} pitch in hertz, around which its noise begins
 * @property {number} fall what that pitch is multiplied by at its end
 * @property {number} rise the seconds until it is loudest
 * @property {number} seconds
 * @property {number} volume from 0 to 1
 */

/** @type {Record<string, Touch>} */
const { slide, snap, thud, flick } = {
  slide: { pitch: 3400, fall: 0.6, rise: 0.035, seconds: 0.09, volume: 0.16 },
  snap: { pitch: 2000, fall: 0.5, rise: 0.002, seconds: 0.045, volume: 0.7 },
  thud: { pitch: 260, fall: 0.6, rise: 0.003, seconds: 0.08, volume: 1 },
  flick: { pitch: 3000, fall: 0.7, rise: 0.002, seconds: 0.025, volume: 0.4 },
};

/** @type {(touch: Touch, count: number, apart: number, from?: number) => [number, Touch][]} */
const repeated = (touch, count, apart, from = 0) =>
  Array.from({ length: count }, (_, index) => [from + index * apart, touch]);

/** Each is its touches, by the second at which they begin. */
const SOUNDS = {
  move: [...repeated(slide, 1, 0), ...repeated(snap, 1, 0, 0.06), ...repeated(thud, 1, 0, 0.06)],
  undo: repeated({ ...slide, fall: 1.6, seconds: 0.14, volume: 0.25 }, 1, 0),
  deal: [...repeated(slide, 10, 0.045), ...repeated(snap, 10, 0.045, 0.03)],
  refuse: repeated(thud, 2, 0.11),
  run: [...repeated(flick, 13, 0.022), ...repeated(thud, 1, 0, 0.34)],
  // A riffle, the bridge that follows it, and the pack knocked square.
  win: [
    ...repeated(flick, 36, 0.018),
    ...repeated(slide, 16, 0.025, 0.75),
    ...repeated(thud, 2, 0.16, 1.3),
  ],
};
/** No two touches are quite alike: each one's pitch is off by up to this share. */
const VARIETY = 0.15;

/** @type {{audio: AudioContext, noise: AudioBuffer} | undefined} */
let studio;

function openStudio() {
  const audio = new AudioContext();
  const noise = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
  const samples = noise.getChannelData(0);
  for (const index of samples.keys()) samples[index] = 2 * Math.random() - 1;
  return { audio, noise };
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  studio ??= openStudio();
  const { audio, noise } = studio;
  audio.resume();
  for (const [at, { pitch, fall, rise, seconds, volume }] of SOUNDS[name]) {
    const start = audio.currentTime + at;
    const own = pitch * (1 + VARIETY * (2 * Math.random() - 1));
    const source = new AudioBufferSourceNode(audio, { buffer: noise });
    const band = new BiquadFilterNode(audio, { type: "bandpass", Q: 0.9 });
    band.frequency
      .setValueAtTime(own, start)
      .exponentialRampToValueAtTime(own * fall, start + seconds);
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(volume, start + rise)
      .exponentialRampToValueAtTime(0.001, start + seconds);
    source.connect(band).connect(loudness).connect(audio.destination);
    source.start(start, Math.random() / 2, seconds);
  }
}

// The table's sounds, made in the browser.

const APART = 0.16; // seconds
const RING = 0.9;
const FLICK = 0.07;
const MOST_FLICKS = 6;

/** @type {AudioContext | null} */
let audio = null;

/** Browsers allow sound only after a touch or a key, and an iPad takes it away again during a call. */
export function allowSound() {
  if (typeof AudioContext === "undefined") return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * @param {(out: AudioContext) => [AudioScheduledSourceNode, AudioNode]} make A source, and the end of its chain.
 * @param {{after: number, lasts: number, peak: number}} shape
 */
function sound(make, { after, lasts, peak }) {
  // Sounds given to a silenced device would all come at the next touch.
  if (audio?.state !== "running") return;
  const [source, end] = make(audio);
  const start = audio.currentTime + after;
  const loudness = new GainNode(audio, { gain: 0 });
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(peak, start + 0.012);
  loudness.gain.exponentialRampToValueAtTime(0.001, start + lasts);
  end.connect(loudness).connect(audio.destination);
  source.start(start);
  source.stop(start + lasts);
}

/** @type {(hertz: number[], peak: number) => void} */
function notes(hertz, peak) {
  hertz.forEach((frequency, index) => {
    /** @param {AudioContext} out @returns {[OscillatorNode, AudioNode]} */
    const note = (out) => {
      const wave = new OscillatorNode(out, { frequency });
      return [wave, wave];
    };
    sound(note, { after: index * APART, lasts: RING, peak });
  });
}

export function chime() {
  notes([659.25, 880], 0.25);
}

/** @param {boolean} grand For a win. */
export function flourish(grand) {
  notes(grand ? [523.25, 659.25, 783.99, 1046.5, 783.99, 1046.5] : [523.25, 659.25, 783.99], 0.1);
}

/**
 * A short breath of filtered noise is a card sliding on cloth.
 * @param {number} count
 */
export function cardSounds(count) {
  /** @param {AudioContext} out @returns {[AudioBufferSourceNode, AudioNode]} */
  const flick = (out) => {
    const buffer = out.createBuffer(1, out.sampleRate * FLICK, out.sampleRate);
    buffer.copyToChannel(
      Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
      0,
    );
    const noise = new AudioBufferSourceNode(out, { buffer });
    const paper = new BiquadFilterNode(out, { type: "bandpass", frequency: 1800 + 900 * Math.random() });
    return [noise, noise.connect(paper)];
  };
  for (let each = 0; each < Math.min(count, MOST_FLICKS); each += 1)
    sound(flick, { after: each * FLICK, lasts: FLICK, peak: 0.16 });
}

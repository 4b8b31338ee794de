/** Short sounds, made on the spot. A browser lets a page be heard only once someone has tapped it or pressed a key. */

/** @type {AudioContext | null} */
let audio = null;

/** A phone suspends the sound again after a call or a locked screen, so every tap wakes it. */
export function wakeSound() {
  if (!window.AudioContext) return;
  if (!audio) audio = new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}
for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, wakeSound, { capture: true });

/**
 * An iPhone on silent mutes a page unless it plays as music does, which also pauses the phone's other music.
 * @param {boolean} wanted
 */
export function soundOnSilent(wanted) {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = wanted ? "playback" : "auto";
}

export function awaitsTap() {
  return Boolean(window.AudioContext) && !(audio && audio.state === "running");
}

/**
 * A tone or a hiss that starts and dies away.
 * @typedef {object} Strike
 * @property {number} at Seconds from now.
 * @property {OscillatorType | "noise"} wave
 * @property {number} pitch In hertz. Noise is loudest there.
 * @property {number} ring Seconds until it has died away.
 * @property {number} volume From 0 to 1.
 * @property {number} [rise] Seconds until it is loudest.
 */

/** @param {Strike[]} strikes */
export function sound(strikes) {
  // Notes given to a suspended context would sound at the next tap, long after their reason.
  if (!audio || audio.state !== "running") return;
  for (const { at, wave, pitch: frequency, ring, volume, rise = 0.002 } of strikes) {
    const start = audio.currentTime + at;
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + rise);
    envelope.gain.exponentialRampToValueAtTime(volume / 250, start + ring);
    envelope.connect(audio.destination);
    const source = wave === "noise" ? hiss(audio) : new OscillatorNode(audio, { type: wave, frequency });
    if (wave === "noise")
      source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })).connect(envelope);
    else source.connect(envelope);
    source.start(start);
    source.stop(start + ring);
  }
}

/** @type {AudioBuffer | null} */
let noise = null;

/** @param {AudioContext} context */
function hiss(context) {
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    noise.getChannelData(0).forEach((_, index, samples) => {
      samples[index] = Math.random() * 2 - 1;
    });
  }
  return new AudioBufferSourceNode(context, { buffer: noise, loop: true });
}

/** @typedef {{beat?: number, ring?: number, volume?: number}} Style Seconds between notes, and for each to die away. */

/**
 * @param {number[]} pitches In hertz, one after another.
 * @param {Style} style
 * @returns {Strike[]}
 */
export function tune(pitches, { beat = 0.13, ring = 0.45, volume = 0.25 } = {}) {
  return pitches.map((pitch, index) => ({ at: index * beat, wave: "triangle", pitch, ring, volume, rise: 0.01 }));
}

/**
 * @param {number[]} pitches
 * @param {Style} style
 */
export function chime(pitches, style = {}) {
  sound(tune(pitches, style));
}

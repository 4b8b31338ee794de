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
 * @param {number[]} pitches In hertz, one after another.
 * @param {{beat?: number, ring?: number, volume?: number}} style Seconds between notes, and for each to die away.
 */
export function chime(pitches, { beat = 0.13, ring = 0.45, volume = 0.25 } = {}) {
  // Notes given to a suspended context would sound at the next tap, long after their reason.
  if (!audio || audio.state !== "running") return;
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * beat;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(volume, start + 0.01);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + ring);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + ring);
  }
}

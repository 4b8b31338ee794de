/** Plays a sound as loudly as this device's settings say. */

import { setting } from "../lib/settings.js";
import { sound } from "./chime.js";

// At this volume a sound is played as it is written.
const PLAIN_VOLUME = 70;

/** A phone that shows just your cards leaves the sounds to the shared screen. */
export function isAudible() {
  return setting("sound") && !setting("just_cards");
}

/** @param {import("./chime.js").Strike[]} strikes */
export function play(strikes) {
  // Squared, so that the slider's steps sound even.
  const gain = (setting("volume") / PLAIN_VOLUME) ** 2;
  sound(strikes.map((strike) => ({ ...strike, volume: strike.volume * gain })));
}

/** The server's time, whatever this device's clock says. */

import { steadyNow } from "../lib/steady-time.js";

const SAMPLES = 5;
const JITTER_MS = 1000;

export class ServerClock {
  /** @type {number[]} */
  #offsets = [];

  /**
   * @param {number} serverNow The time in a message that has just arrived.
   * @param {number} [waited] How long ago it was asked for, if it was.
   */
  hear(serverNow, waited = 0) {
    // The way here does not explain so early a time: the server's clock has been set back, with all its deadlines.
    if (this.now() - serverNow > waited + JITTER_MS) this.#offsets = [];
    this.#offsets = [...this.#offsets, serverNow - steadyNow()].slice(-SAMPLES);
  }

  now() {
    // A slow message makes the offset too small, so the largest recent one is the truest.
    return this.#offsets.length ? steadyNow() + Math.max(...this.#offsets) : Date.now();
  }
}

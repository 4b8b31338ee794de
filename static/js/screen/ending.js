/** A tournament's podium, beside its last hand. */

import { part } from "../table/dom.js";
import { celebrate, podium } from "../table/tournament/podium.js";

export class Ending {
  #box;
  #drawn = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#box = part(root, "podium", HTMLElement);
  }

  /** @param {import("../table/types.js").State} state */
  render(state) {
    const made = podium(state);
    const key = made ? JSON.stringify(state.podium) : "";
    if (key === this.#drawn) return;
    if (made && !this.#drawn && !state.catch_up) celebrate();
    this.#drawn = key;
    this.#box.replaceChildren(made ?? "");
    this.#box.hidden = !made;
  }
}

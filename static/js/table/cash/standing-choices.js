/** Your standing choices, in a sheet that the menu opens at any time: whether to straddle, and to run it twice. */

import { part } from "../dom.js";
import { mySeat } from "./standing.js";

export class StandingChoices {
  #form;
  #opener;
  #send;
  /** @type {import("../types.js").State | null} */
  #state = null;
  #unanswered = 0;

  /**
   * @param {HTMLElement} page
   * @param {import("../types.js").Send} send
   */
  constructor(page, send) {
    this.#form = part(page, "choices", HTMLFormElement);
    this.#opener = part(page, "choices-button", HTMLButtonElement);
    this.#send = send;
    this.#form.addEventListener("change", ({ target }) => this.#prefer(/** @type {HTMLInputElement} */ (target)));
  }

  /** @param {import("../types.js").State} state */
  render(state) {
    this.#state = state;
    const { straddle = false, run_twice = false } = (mySeat(state) && state.game.cash?.options) || {};
    this.#opener.hidden = !straddle && !run_twice;
    part(this.#form, "choices-straddle", HTMLElement).hidden = !straddle;
    part(this.#form, "choices-twice", HTMLElement).hidden = !run_twice;
    if (this.#unanswered) return;
    const mine = state.you.cash;
    const twice = mine?.run_twice ? "always" : mine?.never_twice ? "never" : "ask";
    for (const input of this.#form.querySelectorAll("input")) {
      input.checked = input.name === "straddle" ? Boolean(mine?.straddle) : input.value === twice;
    }
  }

  /** @param {HTMLInputElement} input */
  async #prefer({ name, value, checked }) {
    const twice = { run_twice: value === "always", never_twice: value === "never" };
    this.#unanswered++;
    const refusal = await this.#send({ type: "prefer", ...(name === "straddle" ? { straddle: checked } : twice) });
    this.#unanswered--;
    if (refusal && this.#state) this.render(this.#state);
  }
}

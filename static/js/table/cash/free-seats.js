/** A button on each seat that the viewer may take. */

import { gettext, pgettext } from "../../lib/words.js";
import { element } from "../dom.js";
import { seatsOpenToYou } from "./standing.js";

export class FreeSeats {
  #felt;
  #onPick;

  /**
   * @param {import("../felt.js").Felt} felt
   * @param {(seat: number) => void} onPick
   */
  constructor(felt, onPick) {
    this.#felt = felt;
    this.#onPick = onPick;
  }

  /** @param {import("../types.js").State} state */
  render(state) {
    const open = seatsOpenToYou(state);
    for (const seat of this.#felt.seats) {
      const existing = seat.element.querySelector(".seat-take");
      if (!open.includes(seat.number)) existing?.remove();
      else if (!existing) seat.element.append(this.#button(seat.number));
    }
  }

  /** @param {number} number */
  #button(number) {
    const button = element("button", "seat-take", element("span", "", pgettext("take a seat", "Sit")));
    button.type = "button";
    button.setAttribute("aria-label", gettext("Sit in seat {seat}", { seat: number }));
    button.addEventListener("click", () => this.#onPick(number));
    return button;
  }
}

/** With cards hidden, a button over your own. A finger shows them while it is down; a key turns them up and down. */

import { hidesCards } from "../../lib/settings.js";
import { gettext } from "../../lib/words.js";
import { element } from "../dom.js";

/**
 * @param {string} className
 * @param {(on: boolean) => void} look It must set the button's `aria-pressed`.
 */
export function holdToLook(className, look) {
  const button = element("button", className, element("span", "", gettext("Hold to look")));
  button.type = "button";
  button.setAttribute("aria-label", gettext("Hold to look at your cards"));
  button.addEventListener("pointerdown", ({ pointerId }) => {
    button.setPointerCapture(pointerId);
    look(true);
  });
  for (const end of ["pointerup", "pointercancel", "blur"]) button.addEventListener(end, () => look(false));
  document.addEventListener("visibilitychange", () => look(false));
  // A click that no pointer made comes from a keyboard or a screen reader.
  button.addEventListener("click", ({ detail }) => detail === 0 && look(button.matches('[aria-pressed="false"]')));
  button.addEventListener("contextmenu", (menu) => menu.preventDefault());
  return button;
}

export class Peek {
  #felt;
  #button = holdToLook("seat-peek", (on) => this.#look(on));
  /** @type {number | undefined} */
  #hand;

  /** @param {import("../felt.js").Felt} felt */
  constructor(felt) {
    this.#felt = felt;
    this.#look(false);
  }

  /** @param {import("../types.js").State} state */
  render({ hand, seats, you }) {
    const yours = seats.find(({ seat }) => seat === you.seat);
    const seat = yours && this.#felt.seats[yours.seat - 1]?.element;
    const hidden = hidesCards() && you.cards && you.cards.length > (yours?.cards?.length ?? 0);
    if (!hidden || hand?.number !== this.#hand) this.#look(false);
    this.#hand = hand?.number;
    if (!hidden || !seat) this.#button.remove();
    else if (this.#button.parentElement !== seat) seat.append(this.#button);
  }

  /** @param {boolean} on */
  #look(on) {
    this.#button.setAttribute("aria-pressed", String(on));
    this.#felt.peek(on);
  }
}

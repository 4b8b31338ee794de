/** Actions chosen before your turn. The server keeps the choice, drops it when it no longer applies, and plays it. */

import { gettext, pgettext } from "../lib/words.js";
import { part, setText } from "./dom.js";
import { formatAmount } from "./format.js";
import { advanceIn, SETTLE_MS } from "./offer.js";

/** @import { AdvanceChoice, Send, State } from "./types.js" */

/** @type {AdvanceChoice[]} Each has a place of its own, so that Check never turns into Call. */
const CHOICES = ["check_fold", "check", "call", "call_any"];

export class Advance {
  #root;
  #send;
  /** @type {import("./offer.js").AdvanceOffer | null} */
  #offer = null;
  /** @type {Map<AdvanceChoice, number>} When each button last came to mean something else. */
  #changedAt = new Map();
  #pressedAt = 0;

  /**
   * @param {HTMLFieldSetElement} root
   * @param {Send} send
   */
  constructor(root, send) {
    this.#root = root;
    this.#send = send;
    root.addEventListener("pointerdown", () => {
      this.#pressedAt = performance.now();
    });
    for (const choice of CHOICES) {
      // A click made by a key has no detail.
      this.#button(choice).addEventListener("click", (click) => this.#choose(choice, click.detail > 0));
    }
  }

  /** @param {State} state */
  render(state) {
    const before = this.#offer;
    const offer = advanceIn(state);
    this.#offer = offer;
    if (before && offer) {
      if (before.hand !== offer.hand || before.street !== offer.street) this.#unsettle(CHOICES);
      else if (before.callTo !== offer.callTo) this.#unsettle(["call"]);
    }
    this.#draw();
  }

  /** @param {AdvanceChoice[]} choices */
  #unsettle(choices) {
    for (const choice of choices) this.#changedAt.set(choice, performance.now());
  }

  /**
   * @param {AdvanceChoice} choice
   * @param {boolean} byPointer
   */
  #choose(choice, byPointer) {
    if (!this.#offer || this.#button(choice).getAttribute("aria-disabled") === "true") return;
    if (byPointer && this.#pressedAt < this.#settledAt(choice)) return;
    const { hand, street, callTo, chosen } = this.#offer;
    const request = { type: "advance", hand, street };
    if (choice === chosen) this.#send({ ...request, choice: null });
    else this.#send({ ...request, choice, ...(choice === "call" && { to: callTo }) });
  }

  #draw() {
    const offer = this.#offer;
    this.#root.hidden = !offer;
    if (!offer) return;
    setText(this.#button("check_fold"), offer.toCall ? pgettext("poker action", "Fold") : gettext("Check/Fold"));
    const price = { amount: formatAmount(offer.toCall) };
    const call = offer.callIsAllIn ? gettext("All-in {amount}", price) : gettext("Call {amount}", price);
    setText(this.#button("call"), offer.toCall ? call : pgettext("poker action", "Call"));
    for (const choice of CHOICES) {
      const unsettledFor = this.#settledAt(choice) - performance.now();
      if (unsettledFor > 0) setTimeout(() => this.#draw(), unsettledFor);
      const pointless = choice === (offer.toCall ? "check" : "call");
      // A button that is really disabled would drop the keyboard's focus.
      this.#button(choice).setAttribute("aria-disabled", String(pointless || unsettledFor > 0));
      this.#button(choice).setAttribute("aria-pressed", String(choice === offer.chosen));
    }
  }

  /** @param {AdvanceChoice} choice */
  #settledAt(choice) {
    return (this.#changedAt.get(choice) ?? -Infinity) + SETTLE_MS;
  }

  /** @param {AdvanceChoice} choice */
  #button(choice) {
    return part(this.#root, `advance-${choice}`, HTMLButtonElement);
  }
}

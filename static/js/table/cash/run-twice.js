/** The question at an all-in: whether to run it twice. It takes the action bar's place. */

import { clock } from "../../lib/format.js";
import { part, showText } from "../dom.js";
import { SETTLE_MS } from "../offer.js";
import { listenForShortcuts } from "../shortcuts.js";

export class RunTwice {
  #root;
  #send;
  #buttons;
  #remember;
  /** @type {{hand: number, endsAt: number | null} | null} */
  #asked = null;

  /**
   * @param {HTMLElement} root
   * @param {import("../types.js").Send} send
   */
  constructor(root, send) {
    this.#root = root;
    this.#send = send;
    this.#buttons = part(root, "twice-buttons", HTMLFieldSetElement);
    this.#remember = part(root, "twice-remember", HTMLInputElement);
    part(root, "twice-no", HTMLButtonElement).addEventListener("click", () => this.#answer(false));
    part(root, "twice-yes", HTMLButtonElement).addEventListener("click", () => this.#answer(true));
    listenForShortcuts(root);
  }

  /** @param {import("../types.js").State} state */
  render({ hand, you }) {
    // The scenes of a run-out keep the `you` of the state before, so the hand must still be asking.
    const offer = hand?.asking?.includes(you.seat ?? 0) ? you.run_twice_offer : null;
    const asked = hand && offer ? { hand: hand.number, endsAt: offer.ends_at } : null;
    const isNew = asked && asked.hand !== this.#asked?.hand;
    this.#asked = asked;
    this.#root.hidden = !asked;
    if (!isNew) return;
    // It appears under the finger that has just called.
    this.#remember.checked = false;
    this.#buttons.disabled = true;
    setTimeout(() => {
      this.#buttons.disabled = false;
    }, SETTLE_MS);
    if (document.activeElement === document.body || this.#root.parentElement?.contains(document.activeElement)) {
      this.#root.focus({ preventScroll: true });
    }
  }

  /** @param {number} now The server's time. */
  tick(now) {
    const endsAt = this.#asked?.endsAt;
    showText(part(this.#root, "twice-time", HTMLElement), endsAt ? clock(endsAt - now) : null);
  }

  /** @param {boolean} on */
  async #answer(on) {
    if (!this.#asked) return;
    this.#buttons.disabled = true;
    const answered = this.#send({ type: "run_twice", hand: this.#asked.hand, on });
    if (this.#remember.checked) this.#send({ type: "prefer", run_twice: on, never_twice: !on });
    if (await answered) this.#buttons.disabled = false;
  }
}

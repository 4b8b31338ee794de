/** Sends the admins a note about one of the last few hands. */

import { gettext } from "../../lib/words.js";
import { part, showText } from "../dom.js";

const HANDS_OFFERED = 5;

export class Flagging {
  #hands;
  #result;
  #lastFinished = 0;

  /**
   * @param {HTMLElement} root
   * @param {import("../types.js").Send} send
   */
  constructor(root, send) {
    this.#hands = part(root, "flag-hand", HTMLSelectElement);
    this.#result = part(root, "flag-result", HTMLElement);
    const note = part(root, "flag-note", HTMLTextAreaElement);
    document.querySelector('[data-open-dialog="flag"]')?.addEventListener("click", () => this.#offer());
    part(root, "flag-form", HTMLFormElement).addEventListener("submit", async (event) => {
      event.preventDefault();
      const request = { type: "flag", hand: Number(this.#hands.value), note: note.value };
      const refusal = await send(request);
      this.#result.className = `notice ${refusal ? "error" : "success"}`;
      showText(this.#result, refusal ?? gettext("The admins have your note. Their answer will be under Flags."));
      if (!refusal) note.value = "";
    });
  }

  /** @param {import("../types.js").State} state */
  render({ hand }) {
    this.#lastFinished = hand ? hand.number - (hand.finished ? 0 : 1) : 0;
    if (!this.#hands.length) this.#offer();
  }

  /** The list is made as the dialog opens, so that the choice stays put while play goes on. */
  #offer() {
    const numbers = Array.from({ length: HANDS_OFFERED }, (_, back) => this.#lastFinished - back);
    const options = numbers
      .filter((number) => number > 0)
      .map(String)
      .map((number) => new Option(gettext("Hand {number}", { number }), number));
    this.#hands.replaceChildren(...options);
    this.#result.hidden = true;
  }
}

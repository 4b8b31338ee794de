/** One board: its five places, the cards that were dealt to it, and a rabbit's in the places that stayed empty. */

import { gettext, ordinal } from "../lib/words.js";
import { CardRow } from "./card-row.js";
import { element } from "./dom.js";

export class Board {
  cards;
  #rabbit = new CardRow("rabbit");
  #run;

  /** @param {number} run 0 for the first board. */
  constructor(run) {
    this.#run = run;
    this.cards = new CardRow(run ? "board is-second" : "board");
    this.cards.element.dataset.run = ordinal(run + 1);
    this.cards.element.setAttribute("role", "group");
    this.cards.element.setAttribute("aria-label", run ? gettext("Second board") : gettext("Board"));
    this.#rabbit.element.setAttribute("role", "group");
    this.#rabbit.element.setAttribute("aria-label", gettext("Rabbit hunt: not part of the hand"));
    const slots = element("div", "board-slots", ...Array.from({ length: 5 }, () => element("span", "")));
    this.element = element("div", "board-place", slots, this.cards.element, this.#rabbit.element);
  }

  /**
   * @param {import("./types.js").Hand | null} hand
   * @param {import("./awards.js").Winning} winning
   * @param {boolean} aside Whether the other board has the attention.
   */
  render(hand, winning, aside) {
    const cards = this.#run ? hand?.boards?.[this.#run] : (hand?.board ?? []);
    const rabbit = (hand?.rabbits ?? [hand?.rabbit])[this.#run] ?? [];
    this.element.hidden = !cards;
    this.element.classList.toggle("is-aside", aside);
    this.cards.render(cards ?? [], winning.high, winning.low);
    this.#rabbit.render(rabbit, new Set());
    this.#rabbit.element.hidden = !rabbit.length;
  }
}

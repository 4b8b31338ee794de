/** A row of cards: the board, or a player's own. A card that stays keeps its element, so only new ones animate. */

import { cardElement } from "../lib/cards.js";
import { element } from "./dom.js";

export class CardRow {
  /** @type {(string | null)[]} */
  #cards = [];

  /** @param {string} className */
  constructor(className) {
    this.element = element("div", className);
  }

  /**
   * @param {(string | null)[]} cards Null is a card face down.
   * @param {Set<string>} winning The cards to pick out. While there are any, the others fade.
   * @param {Set<string>} low Those to pick out as a winning low.
   */
  render(cards, winning, low = new Set()) {
    const row = this.element;
    while (row.children.length > cards.length) row.lastElementChild?.remove();
    let fresh = 0;
    cards.forEach((card, index) => {
      let holder = row.children[index];
      if (!holder || this.#cards[index] !== card) {
        const made = element("span", card ? "held is-face" : "held", cardElement(card));
        made.style.setProperty("--order", String(fresh++));
        made.style.setProperty("--place", String(index));
        if (holder) holder.replaceWith(made);
        else row.append(made);
        holder = made;
      }
      const [forHigh, forLow] = [winning, low].map((five) => card !== null && five.has(card));
      const classes = holder.firstElementChild?.classList;
      classes?.toggle("winning", forHigh || forLow);
      classes?.toggle("wins-high", forHigh);
      classes?.toggle("wins-low", forLow);
      classes?.toggle("dimmed", winning.size + low.size > 0 && !forHigh && !forLow);
    });
    this.#cards = cards;
  }
}

/** The cloth. A game other than Hold'em gives it a colour of its own, and what is being played is printed on it. */

import { variantOf } from "../lib/variants.js";
import { gettext } from "../lib/words.js";
import { element, showText } from "./dom.js";
import { formatAmount } from "./format.js";

const GREEN = 160;
const HUE_A_CARD = 22;
const HUE_OF_A_LOW = 62;

/**
 * Whether the table says which game it plays. One that only ever plays Hold'em need not.
 * @param {Pick<import("./types.js").View, "table" | "game">} view
 */
export function namesItsGame({ table, game }) {
  return Boolean(game?.mix) || variantOf(table.variant).title !== variantOf().title;
}

export class Cloth {
  element = element("div", "tabletop-cloth");
  #game = element("strong", "cloth-game");
  #bounty = element("span", "cloth-bounty");
  print = element("p", "cloth-print", this.#game, this.#bounty);

  /**
   * @param {import("./types.js").View} view
   * @param {HTMLElement} tabletop It takes the colour, since more than the cloth is drawn in it.
   */
  render(view, tabletop) {
    const { table, hand } = view;
    const variant = variantOf(table.variant);
    const turn = ((table.hole_cards ?? 2) - 2) * HUE_A_CARD + (variant.has_low ? HUE_OF_A_LOW : 0);
    tabletop.classList.toggle("is-dyed", turn !== 0);
    tabletop.style.setProperty("--dye", String(GREEN + turn));

    showText(this.#game, namesItsGame(view) ? variant.title : null);
    const bounty = hand?.finished ? null : hand?.seven_deuce;
    const amount = bounty && formatAmount(bounty.amount, { short: true });
    showText(this.#bounty, amount && gettext("7-2 bounty {amount}", { amount }));
    this.print.hidden = this.#game.hidden && this.#bounty.hidden;
  }
}

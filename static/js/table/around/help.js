/** The part of the help card that follows the game being played. */

import { disciplineName, variantOf } from "../../lib/variants.js";
import { gettext } from "../../lib/words.js";
import { namesItsGame } from "../cloth.js";
import { part, setText, showText } from "../dom.js";
import { formatAmount } from "../format.js";

/** @param {{amount: number, suited: boolean}} bounty */
function bountyRule({ amount, suited }) {
  const values = { amount: formatAmount(amount) };
  return suited
    ? gettext("Win the whole main pot with any 7 and 2, and show both: everyone dealt in pays you {amount}.", values)
    : gettext(
        "Win the whole main pot with 7 and 2 of different suits, and show both: everyone dealt in pays you {amount}.",
        values,
      );
}

export class Help {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {import("../types.js").State} state */
  render(state) {
    const { table, hand } = state;
    const variant = variantOf(table.variant);
    const special = namesItsGame(state) || Boolean(hand?.double_board || hand?.seven_deuce);
    this.#part("rules").hidden = !special;
    this.#part("rules-usual").hidden = special;
    setText(this.#part("rules-title"), disciplineName(table));
    setText(this.#part("rules-hand"), variant.rule);
    this.#part("rules-low").hidden = !variant.has_low;
    this.#part("rules-boards").hidden = !hand?.double_board;
    showText(this.#part("rules-bounty"), hand?.seven_deuce && bountyRule(hand.seven_deuce));
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, name, HTMLElement);
  }
}

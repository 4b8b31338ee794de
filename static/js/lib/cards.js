/** Playing cards, in the markup that the `cards` template tag also makes. */

import { gettext, pgettext } from "./words.js";

/** @type {Record<string, string>} */
const RANK_NAMES = {
  2: pgettext("card rank", "Two"),
  3: pgettext("card rank", "Three"),
  4: pgettext("card rank", "Four"),
  5: pgettext("card rank", "Five"),
  6: pgettext("card rank", "Six"),
  7: pgettext("card rank", "Seven"),
  8: pgettext("card rank", "Eight"),
  9: pgettext("card rank", "Nine"),
  T: pgettext("card rank", "Ten"),
  J: pgettext("card rank", "Jack"),
  Q: pgettext("card rank", "Queen"),
  K: pgettext("card rank", "King"),
  A: pgettext("card rank", "Ace"),
};
/** @type {Record<string, string>} */
const SUIT_NAMES = {
  s: pgettext("card suit", "spades"),
  h: pgettext("card suit", "hearts"),
  d: pgettext("card suit", "diamonds"),
  c: pgettext("card suit", "clubs"),
};

/**
 * @param {string | null} code A card such as "As", or null for one face down.
 * @returns {string} "Ace of spades"
 */
export function cardName(code) {
  if (!code) return gettext("Face-down card");
  return pgettext("card", "{rank} of {suit}", { rank: RANK_NAMES[code.charAt(0)], suit: SUIT_NAMES[code.charAt(1)] });
}

/**
 * @param {string | null} code A card such as "As", or null for one face down.
 * @returns {HTMLSpanElement}
 */
export function cardElement(code) {
  const card = document.createElement("span");
  card.className = code ? "card" : "card back";
  if (code) {
    card.dataset.rank = code.charAt(0);
    card.dataset.suit = code.charAt(1);
  }
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", cardName(code));
  return card;
}

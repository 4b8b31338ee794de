/** Prices, prizes and bounties. Unlike the chips on the table, these are in the tournament's currency. */

import { chips, figure, withSymbol } from "../../lib/format.js";
import { ngettext } from "../../lib/words.js";

/**
 * @param {number} amount In minor units. A round one is written without its decimals.
 * @param {import("./types.js").Tournament} tournament
 */
export function formatMoney(amount, { currency }) {
  if (!currency) return chips(amount);
  const units = amount / 10 ** currency.decimals;
  return withSymbol(Number.isInteger(units) ? chips(units) : figure(amount, currency), currency);
}

/**
 * @param {import("./types.js").Purchase} purchase
 * @param {import("./types.js").Tournament} tournament
 */
export function terms({ price, chips: count }, tournament) {
  if (!price) return ngettext("{count} chip, free", "{count} chips, free", count);
  return ngettext("{count} chip for {price}", "{count} chips for {price}", count, {
    price: formatMoney(price, tournament),
  });
}

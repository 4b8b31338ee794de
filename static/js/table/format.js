/** How amounts are written. Every amount on the screen goes through `formatAmount`. */

import { chips, figure, fractional, withSymbol } from "../lib/format.js";
import { readTyped } from "../lib/typed-amount.js";
import { fill, gettext, pgettext } from "../lib/words.js";

/** @import { Currency } from "../lib/format.js" */

/** @type {[number, string][]} */
const SCALES = [
  [1e12, pgettext("trillions", "{number}T")],
  [1e9, pgettext("billions", "{number}B")],
  [1e6, pgettext("millions", "{number}M")],
  [1e3, pgettext("thousands", "{number}K")],
];

/** @type {Currency | null} Null in a game for chips. A page shows one game, so it has one currency. */
let currency = null;

/** @param {Currency | null | undefined} used */
export function setCurrency(used) {
  currency = used ?? null;
}

/** @param {number} number It is cut to four digits, as in 125.5K. */
function compact(number) {
  const rounded = Number(number.toPrecision(4));
  const [scale, pattern] = SCALES.find(([least]) => rounded >= least) ?? [1, "{number}"];
  return fill(pattern, { number: fractional(Number((rounded / scale).toPrecision(4))) });
}

/** The keyboard that a phone should offer for an amount. */
export function amountKeyboard() {
  return currency?.decimals ? "decimal" : "numeric";
}

/**
 * @param {number} amount In chips or minor units.
 * @param {{short?: boolean, bare?: boolean}} [style] `short` writes 125.5K, or €20 for €20.00, for places with little
 *   room. `bare` leaves out the symbol, for a box to type in.
 */
export function formatAmount(amount, { short = false, bare = false } = {}) {
  const long = short && amount >= 100_000;
  if (!currency) return long ? compact(amount) : chips(amount);
  const units = amount / 10 ** currency.decimals;
  let number = figure(amount, currency);
  if (long) number = compact(units);
  else if (short && Number.isInteger(units)) number = chips(units);
  return bare ? number : withSymbol(number, currency);
}

/**
 * Rounded down, so that a stack never looks deeper than it is.
 * @param {number} amount
 * @param {number} bigBlind
 */
export function formatBigBlinds(amount, bigBlind) {
  const tenths = Math.floor((amount * 10) / bigBlind);
  if (amount && !tenths) return gettext("<{number} BB", { number: fractional(0.1) });
  // Translators: a stack, counted in big blinds.
  return gettext("{number} BB", { number: tenths < 1000 ? fractional(tenths / 10) : compact(Math.floor(tenths / 10)) });
}

/** @param {number} amount A gain or a loss. */
export function formatSigned(amount) {
  const sign = amount < 0 ? "−" : "+";
  return (amount ? sign : "") + formatAmount(Math.abs(amount));
}

/** @param {string} text An amount as someone typed it. */
export function parseAmount(text) {
  return readTyped(text, currency);
}

/** @param {import("./types.js").Blinds} blinds These are null at a table that has not been given any yet. */
export function formatBlinds({ small_blind, big_blind }) {
  return big_blind ? [small_blind, big_blind].map((blind) => formatAmount(blind, { short: true })).join("/") : "–";
}

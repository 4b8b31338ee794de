/** Reads an amount as people type it, and as accounts/amounts.py does. tests/data/amounts.json holds both to it. */

import { figure, money, reader } from "./format.js";
import { gettext } from "./words.js";

/** @import { Currency } from "./format.js" */
/** @typedef {{amount: number, problem: null} | {amount: null, problem: string, code: string}} Reading */

const LARGEST = 10 ** 13;
const LONGEST = 40;
const CHIPS = /^(\d+|[1-9]\d{0,2}([,.' ’])\d{3}(\2\d{3})*)$/;
const SCALED = /^(\d+)(?:[.,](\d{1,3}))? ?([km])$/;
const THOUSANDS_OR_DECIMALS = /^([1-9]\d{0,2})([.,])(\d{3})$/;
const PLAIN = /^(?<whole>\d*)(?:[.,](?<fraction>\d*))?$/;
const GROUPED = /^(?<whole>[1-9]\d{0,2}([,.' ’])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](?<fraction>\d*))?$/;

/** @type {(code: string, problem: string) => Reading} */
const refuse = (code, problem) => ({ amount: null, problem, code });

/** @type {(digits: string) => Reading} */
const accept = (digits) => {
  const amount = Number(digits.replace(/\D/g, ""));
  return amount > LARGEST
    ? refuse("amount_too_large", gettext("That amount is too large."))
    : { amount, problem: null };
};

/**
 * @param {string} text
 * @param {Currency | null} currency Null for chips.
 * @returns {Reading} Chips or minor units, or else what is wrong.
 */
export function readTyped(text, currency) {
  if (text.trim().length > LONGEST) return refuse("amount_too_long", gettext("That is too long for an amount."));
  const typed = plain(text);
  if (/^\D*[-−–]\D*\d/.test(typed)) return refuse("amount_negative", gettext("An amount cannot be negative."));
  return currency ? readMoney(withoutSymbol(typed, currency), currency) : readChips(typed);
}

/**
 * In lower case, with one kind of space, and with common marks for the rare ones of the reader's locale.
 * @param {string} text
 */
function plain(text) {
  let typed = text.replace(/[\uff00-\uffef]/g, (wide) => wide.normalize("NFKC"));
  if (!",.'".includes(reader.group)) typed = typed.replaceAll(reader.group, " ");
  if (!",.'".includes(reader.decimal)) typed = typed.replaceAll(reader.decimal, ".");
  return typed.toLowerCase().replace(/\s+/g, " ").trim();
}

/** @param {string} typed */
function readChips(typed) {
  if (CHIPS.test(typed)) return accept(typed);
  const [, whole, fraction = "", scale] = SCALED.exec(typed) ?? [];
  if (scale) return accept(whole + fraction.padEnd(scale === "k" ? 3 : 6, "0"));
  const isNumber = /\d/.test(typed) && (PLAIN.test(typed) || GROUPED.test(typed));
  return refuse("amount_not_chips", isNumber ? gettext("Type a whole number.") : askFor("500"));
}

/** @param {string} example */
function askFor(example) {
  return gettext("Type an amount, such as {example}.", { example });
}

/**
 * @param {string} typed
 * @param {Currency} currency
 */
function withoutSymbol(typed, { code, symbol }) {
  return [code.toLowerCase(), symbol.toLowerCase()].reduce((text, mark) => {
    const rest = text.startsWith(mark) ? text.slice(mark.length) : text;
    return (rest.endsWith(mark) ? rest.slice(0, -mark.length) : rest).trim();
  }, typed);
}

/**
 * @param {string} typed
 * @param {Currency} currency
 */
function readMoney(typed, currency) {
  const { code, symbol, decimals } = currency;
  if (typed.match(/\p{Sc}/gu)?.some((sign) => !symbol.includes(sign))) {
    return refuse("amount_other_currency", gettext("This game's amounts are in {currency}.", { currency: code }));
  }
  const [, head, mark, tail] = THOUSANDS_OR_DECIMALS.exec(typed) ?? [];
  if (tail && !decimals) return accept(typed);
  // With three decimals, this is how the reader's own pages write one and a quarter: 1.250, or 1,250.
  const point = reader.decimal === "," ? "," : ".";
  if (tail && !(decimals === 3 && mark === point)) {
    const ways = { larger: head + tail, smaller: head + point + tail.slice(0, decimals) };
    return refuse("amount_ambiguous", gettext("Do you mean {larger} or {smaller}? Type it one of those ways.", ways));
  }

  const { whole = "", fraction = "" } = (PLAIN.exec(typed) ?? GROUPED.exec(typed))?.groups ?? {};
  if (!whole && !fraction) {
    return refuse("amount_not_money", askFor(decimals ? figure(12.5 * 10 ** decimals, currency) : "500"));
  }
  if (/[1-9]/.test(fraction.slice(decimals))) {
    const finer = gettext("The smallest step is {step}.", { step: money(1, currency) });
    return refuse("amount_too_fine", decimals ? finer : gettext("Type a whole number."));
  }
  return accept(whole + fraction.slice(0, decimals).padEnd(decimals, "0"));
}

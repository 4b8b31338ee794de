/** Numbers and money as the reader writes them, and exactly as accounts/words/numbers.py does. */

/** @typedef {{code: string, symbol: string, decimals: number}} Currency */

const meta = /** @type {HTMLMetaElement | null} */ (document.querySelector('meta[name="reader"]'));

/** How this reader writes. Without a locale, dates go by the browser's own. */
export const reader = {
  locale: meta ? meta.content : undefined,
  group: ",",
  decimal: ".",
  money: "{symbol}{number}",
  ...(meta && meta.dataset),
};

/**
 * @param {number} amount In chips or minor units.
 * @param {Currency | null} currency
 * @returns {string} "12,500" or "1,250.50", without a symbol.
 */
export function figure(amount, currency) {
  const decimals = currency ? currency.decimals : 0;
  const digits = String(Math.abs(amount)).padStart(decimals + 1, "0");
  const whole = digits.slice(0, digits.length - decimals).replace(/\B(?=(\d{3})+$)/g, reader.group);
  return (amount < 0 ? "−" : "") + whole + (decimals ? reader.decimal + digits.slice(-decimals) : "");
}

/**
 * @param {number} amount
 * @returns {string} "12,500", like the `chips` template filter.
 */
export function chips(amount) {
  return figure(amount, null);
}

/**
 * @param {number} number
 * @returns {string} "2.5" or "2,5", with as many decimals as it has.
 */
export function fractional(number) {
  return String(number).replace(".", reader.decimal);
}

/**
 * @param {string} number
 * @param {Currency} currency
 * @returns {string} "€12.50", "CHF 12.50" or "12,50 €"
 */
export function withSymbol(number, { symbol }) {
  const pattern = /^\p{L}+$/u.test(symbol) ? reader.money.replace("}{", "}\u00a0{") : reader.money;
  return pattern.replace(/\{(symbol|number)\}/g, (_, name) => (name === "symbol" ? symbol : number));
}

/**
 * @param {number} amount In chips or minor units.
 * @param {Currency | null} currency Null for chips.
 */
export function money(amount, currency) {
  if (!currency) return chips(amount);
  return (amount < 0 ? "−" : "") + withSymbol(figure(Math.abs(amount), currency), currency);
}

/**
 * @param {number} milliseconds Time left. It is rounded up, so "0:00" means that the time is over.
 * @returns {string} "4:05" or "1:04:05"
 */
export function clock(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${pad(minutes)}:${pad(seconds % 60)}` : `${minutes}:${pad(seconds % 60)}`;
}

/**
 * Text in the reader's language. Each {placeholder} takes one of `values`. A number is grouped, as 1,500 is.
 * Django's catalogue is on the page only when the language is not English.
 */

import { chips } from "./format.js";

/** @typedef {Record<string, string | number>} Values */
/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

const { django } = /** @type {{django?: Catalogue}} */ (/** @type {unknown} */ (window));

/**
 * A sentence with elements in it, such as a name in bold.
 * @param {string} pattern Translated, with its placeholders still in place: `gettext("{name} folds")`.
 * @param {Record<string, Node | string | number>} values
 * @returns {(Node | string)[]} To append to an element.
 */
export function compose(pattern, values) {
  return pattern.split(/\{(\w+)\}/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const value = piece in values ? values[piece] : `{${piece}}`;
    return typeof value === "number" ? chips(value) : value;
  });
}

/**
 * @param {string} pattern
 * @param {Values} values
 */
export function fill(pattern, values) {
  return compose(pattern, values).join("");
}

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function gettext(text, values = {}) {
  return fill(django ? django.gettext(text) : text, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count It is also the value of {count}.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const english = count === 1 ? one : many;
  return fill(django ? django.ngettext(one, many, count) : english, { count, ...values });
}

/**
 * @param {string} context What tells this use of a short text from others, such as "button" for "Call".
 * @param {string} text
 * @param {Values} [values]
 */
export function pgettext(context, text, values = {}) {
  return fill(django ? django.pgettext(context, text) : text, values);
}

/**
 * @param {string[]} texts
 * @returns {string} "Ann, Bo and Cy"
 */
export function listed(texts) {
  if (texts.length < 2) return texts.join("");
  return gettext("{others} and {last}", { others: texts.slice(0, -1).join(", "), last: texts[texts.length - 1] });
}

/**
 * @param {number} place
 * @returns {string} "3rd"
 */
export function ordinal(place) {
  if (place === 1) return gettext("1st");
  const last = place % 100 >= 11 && place % 100 <= 13 ? 0 : place % 10;
  // Translators: a place in a tournament. "{place}st" also serves for 21 and 31, so first place has a line of its own.
  if (last === 1) return gettext("{place}st", { place });
  if (last === 2) return gettext("{place}nd", { place });
  return last === 3 ? gettext("{place}rd", { place }) : gettext("{place}th", { place });
}

/**
 * Text in the reader's language. Each {placeholder} takes one of `values`, which the caller has already written out.
 * Django's catalogue is on the page only when the language is not English.
 */

/** @typedef {Record<string, string | number>} Values */
/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

const { django } = /** @type {{django?: Catalogue}} */ (/** @type {unknown} */ (window));

/**
 * @param {string} pattern
 * @param {Values} values
 */
export function fill(pattern, values) {
  return pattern.replace(/\{(\w+)\}/g, (whole, name) => (name in values ? String(values[name]) : whole));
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

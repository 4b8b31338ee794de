/** The variants in the reader's words. The page brings them, from tables/engine/variants.py. */

/** @typedef {{title: string, titles: Record<string, string>, rule: string, has_low: boolean}} Variant */

/** @type {Record<string, Variant | undefined>} */
const VARIANTS = JSON.parse(document.getElementById("variants")?.textContent ?? "{}");

/**
 * @param {string} name
 * @returns {Variant} For one that is newer than this page, its bare name.
 */
export function variantOf(name = "holdem") {
  return VARIANTS[name] ?? { title: name, titles: {}, rule: "", has_low: false };
}

/**
 * @param {{variant?: string, limit: string}} discipline
 * @returns {string} "Pot-limit Omaha"
 */
export function disciplineName({ variant, limit }) {
  const { title, titles } = variantOf(variant);
  return titles[limit] ?? title;
}

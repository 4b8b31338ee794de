/** What the server says by code and values, in the reader's words. The page brings a pattern for each code. */

import { fractional, money } from "../lib/format.js";
import { fill, listed, ordinal } from "../lib/words.js";

/** @import { Statement, Value } from "./types.js" */

/** @type {Map<string, string | Record<string, string>>} One with a plural has a form for "one", "other" and so on. */
const WORDINGS = new Map(Object.entries(JSON.parse(document.getElementById("wordings")?.textContent ?? "{}")));
const plurals = new Intl.PluralRules(document.documentElement.lang || "en");

/**
 * @param {Partial<Statement>} statement
 * @returns {string | undefined}
 */
function patternFor({ code = "", values }) {
  const forms = WORDINGS.get(code);
  return typeof forms === "object" ? (forms[plurals.select(Number(values?.count))] ?? forms.other) : forms;
}

/**
 * @param {Value | undefined} value
 * @returns {string | number | null} Null for one that this page cannot write.
 */
function written(value) {
  if (typeof value === "number" && !Number.isInteger(value)) return fractional(value);
  if (typeof value !== "object" || !value) return value ?? null;
  if (Array.isArray(value)) return listed(value);
  if ("place" in value) return ordinal(value.place);
  return "amount" in value ? money(value.amount, value.currency) : null;
}

/**
 * @template {string | null | undefined} English
 * @param {Partial<Statement> | null | undefined} statement
 * @param {English} english For an old row, which has no code, and for whatever is newer than this page.
 * @returns {string | English}
 */
export function worded(statement, english) {
  const pattern = patternFor(statement ?? {});
  if (!pattern) return english;
  /** @type {import("../lib/words.js").Values} */
  const values = {};
  for (const [, name] of pattern.matchAll(/\{(\w+)\}/g)) {
    const value = written(statement?.values?.[name]);
    if (value === null) return english;
    values[name] = value;
  }
  return fill(pattern, values);
}

/** What the server says by code and values, in the reader's words. The page brings a pattern for each code. */

import { money } from "../lib/format.js";
import { fill, listed, ordinal } from "../lib/words.js";

/** @import { Statement, Value } from "./types.js" */

/** @type {Map<string, string>} */
const WORDINGS = new Map(Object.entries(JSON.parse(document.getElementById("wordings")?.textContent ?? "{}")));

/**
 * @param {Value | undefined} value
 * @returns {string | number | null} Null for one that this page cannot write.
 */
function written(value) {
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
  const pattern = WORDINGS.get(statement?.code ?? "");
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

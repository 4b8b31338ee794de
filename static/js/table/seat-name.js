/** A name on a narrow plate. A long one loses its end, unless that is what tells it from another at the table. */

import { element } from "./dom.js";

/** In letters: a name that is seen whole, how much is seen of a longer one, and how much of one that keeps an end. */
const [WHOLE, SEEN, START] = [8, 5, 2];
const TELLING = 4;

/**
 * @param {string} name
 * @param {{name: string}[]} seats
 * @returns {[string, string] | null} A start that may be cut and an end that may not, if the name needs them.
 */
function abridged(name, seats) {
  const letters = [...name];
  const forks = seats
    .map((other) => [...other.name])
    .filter((other) => other.length > WHOLE)
    .map((other) => [...letters, ""].findIndex((letter, index) => letter !== (other[index] ?? "")))
    .filter((index) => index >= START);
  if (letters.length <= WHOLE || !forks.some((index) => index >= SEEN)) return null;
  const last = Math.max(...forks);
  // The last word is kept whole if it is short, as a number is.
  const from = Math.min(last, Math.max(START, letters.length - TELLING, letters.lastIndexOf(" ", last) + 1));
  const earlier = [...new Set(forks)].filter((index) => index < from).sort((one, other) => one - other);
  const enough = Math.max(last + 1, from + (earlier.length ? 2 : TELLING));
  const to = enough + 1 < letters.length ? enough : letters.length; // An ellipsis is as wide as a last letter.
  const pieces = earlier.map((index) => `${letters[index]}…`).join("");
  const end = pieces + letters.slice(from, to).join("") + (to < letters.length ? "…" : "");
  return [letters.slice(0, earlier[0] ?? from).join(""), end];
}

/**
 * A name for a place that may be too narrow for it.
 * @param {string} className
 * @param {string} name
 * @param {{name: string}[]} seats All at the table.
 */
export function nameElement(className, name, seats) {
  const parts = abridged(name, seats);
  const drawn = element("bdi", className, ...(parts?.map((part) => element("span", "", part)) ?? [name]));
  drawn.classList.toggle("is-abridged", Boolean(parts));
  drawn.title = name;
  return drawn;
}

/** A pot as the replayer lists it: who can win it and with what chance, then who did and why. */

import { gettext } from "../lib/words.js";
import { element } from "../table/dom.js";

/**
 * @typedef {object} Pot
 * @property {string} name
 * @property {string} amount
 * @property {{name: string, chance: string | null}[]} players
 * @property {boolean} [shared] Between high and low, or between two boards.
 * @property {string} [winners]
 * @property {string} [why]
 */

/** @param {Pot} pot */
export function potElement({ name, amount, players, shared, winners, why }) {
  const item = element("li", "", element("h3", "eyebrow", `${name} · ${amount}`));
  if (players.some((player) => player.chance)) {
    const rows = players.flatMap((each) => [element("dt", "", each.name), element("dd", "number", each.chance ?? "")]);
    const note = shared
      ? gettext("Each hand's average share of the pot, over all the cards that could still come.")
      : gettext("The chance of winning, over every board that these hands leave possible. A tie counts as its share.");
    item.append(element("dl", "replay-chances", ...rows), element("p", "muted small", note));
  } else {
    const names = players.map((player) => player.name).join(", ");
    item.append(element("p", "muted small", gettext("Open to {names}", { names })));
  }
  if (winners) item.append(element("p", "", element("b", "", `${winners}.`), ` ${why}`));
  return item;
}

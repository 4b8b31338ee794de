/** The tournament in four figures: players left, the average stack, places paid and the prize pool. */

import { gettext } from "../../lib/words.js";
import { drawList } from "../buttons.js";
import { element } from "../dom.js";
import { formatAmount } from "../format.js";
import { formatMoney } from "./money.js";

export class Facts {
  #list;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  /** @param {import("../types.js").State} state */
  render({ game: { tournament, finished, players_left, entries } }) {
    this.#list.hidden = !tournament || finished;
    if (!tournament) return;
    const facts = [
      {
        name: gettext("Players left"),
        value: gettext("{left} of {entries}", { left: players_left ?? 0, entries: entries ?? 0 }),
      },
      { name: gettext("Average stack"), value: formatAmount(tournament.average_stack, { short: true }) },
    ];
    if (tournament.prize_pool) {
      facts.push(
        { name: gettext("Places paid"), value: String(tournament.paid) },
        { name: gettext("Prize pool"), value: formatMoney(tournament.prize_pool, tournament) },
      );
    }
    drawList(this.#list, facts, ({ name, value }) =>
      element("div", "", element("dt", "", name), element("dd", "", value)),
    );
  }
}

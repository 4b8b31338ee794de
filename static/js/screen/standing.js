/** How the game stands: which table this is, what comes after this hand, the average stack and the prize pool. */

import { gettext } from "../lib/words.js";
import { drawList } from "../table/buttons.js";
import { element, part, showText } from "../table/dom.js";
import { formatAmount } from "../table/format.js";
import { formatMoney } from "../table/tournament/money.js";

/** @import { State } from "../table/types.js" */

/** @param {State} state A game that has only ever had one table does not name it. */
function tableName({ game, seats, table }) {
  if (!game.tournament || (game.finished && table.number === 1)) return "";
  const everyoneIsHere = seats.length >= (game.players_left ?? 0);
  if (!everyoneIsHere) return gettext("Table {number}", { number: table.number });
  return table.number === 1 ? "" : gettext("Final table");
}

/** @param {State} state Once the table holds, the line under it says why. */
function note({ game: { cash, clock, finished, tournament }, table }) {
  if (finished || table.status === "holding") return "";
  if (cash?.ending) return gettext("Last hand");
  if (cash?.paused || tournament?.paused) return gettext("Pausing after this hand");
  if (clock?.on_break) return gettext("Break after this hand");
  if (cash?.bomb_next) return gettext("Bomb pot next");
  return tournament?.hand_for_hand ? gettext("Hand-for-hand") : "";
}

export class Standing {
  #name;
  #note;
  #facts;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#name = part(root, "table-name", HTMLElement);
    this.#note = part(root, "note", HTMLElement);
    this.#facts = part(root, "facts", HTMLElement);
  }

  /** @param {State} state */
  render(state) {
    const { tournament, finished } = state.game;
    showText(this.#name, tableName(state));
    showText(this.#note, note(state));
    this.#facts.hidden = !tournament || finished;
    if (!tournament) return;
    const facts = [{ name: gettext("Average stack"), value: formatAmount(tournament.average_stack, { short: true }) }];
    if (tournament.prize_pool) {
      facts.push({ name: gettext("Prize pool"), value: formatMoney(tournament.prize_pool, tournament) });
    }
    drawList(this.#facts, facts, ({ name, value }) =>
      element("div", "", element("dt", "", name), element("dd", "", value)),
    );
  }
}

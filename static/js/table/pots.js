/** The middle of the table around the board: the pot, its side pots, who won it, and what followed. */

import { compose, gettext, ngettext } from "../lib/words.js";
import { element, setText } from "./dom.js";
import { formatAmount } from "./format.js";
import { nameAt, potLabel, Results } from "./results.js";
import { nameElement } from "./seat-name.js";

/** @import { View, Won } from "./types.js" */

const MOST_POTS_SHOWN = 4;

export function chipsElement() {
  return element("span", "chips");
}

/**
 * @param {{amount: number}[]} pots
 * @returns {[string, number][]} Labels and amounts. Side pots beyond the room for them are added together.
 */
function labelled(pots) {
  if (pots.length < 2) return [];
  /** @type {[string, number][]} */
  const all = pots.map((pot, index) => [potLabel(index), pot.amount]);
  if (all.length <= MOST_POTS_SHOWN) return all;
  const rest = all.splice(MOST_POTS_SHOWN - 1);
  // Translators: the side pots that there is no room to list.
  const more = ngettext("{count} more", "{count} more", rest.length);
  return [...all, [more, rest.reduce((sum, [, amount]) => sum + amount, 0)]];
}

/**
 * @param {View} view
 * @returns {(Node | string)[]}
 */
function bountyWords(view) {
  const bounty = view.hand?.bounty;
  if (!bounty) return [];
  const amount = formatAmount(bounty.amount);
  if (bounty.seat === view.you.seat) return [gettext("7-2 bounty: you collect {amount}", { amount })];
  if (!view.seats.some(({ seat, in_hand }) => seat === bounty.seat && in_hand)) return [];
  const name = nameElement("result-winners", nameAt(view, bounty.seat), view.seats);
  return compose(gettext("7-2 bounty: {name} collects {amount}"), { name, amount });
}

export class Pots {
  #amount = element("strong", "pot-amount");
  #total = element("div", "pot", chipsElement(), element("span", "pot-label", gettext("Pot")), this.#amount);
  #split = element("ul", "side-pots");
  #bomb = element("strong", "pot-bomb", gettext("Bomb pot"));
  #asking = element("strong", "pot-asking", gettext("Run it twice?"));
  #bounty = element("span", "note-bounty");
  #rabbit = element("span", "note-rabbit", gettext("Rabbit: not in play"));
  #notes = element("p", "tabletop-notes", this.#bounty, this.#rabbit);
  #results;
  above = element("div", "tabletop-above", this.#bomb, this.#asking, this.#total, this.#notes);
  below = element("div", "tabletop-below", this.#split);

  /** @param {(won: Won | null) => void} point Told which result is being pointed at. */
  constructor(point = () => {}) {
    this.#results = new Results(point);
    this.below.append(...this.#results.elements);
  }

  /** @param {View} view */
  render(view) {
    const pot = view.hand?.pot ?? 0;
    const withBets = view.seats.reduce((sum, seat) => sum + seat.bet, pot);
    this.#total.hidden = !withBets;
    setText(this.#amount, formatAmount(withBets));
    this.#split.replaceChildren(
      ...labelled(pot ? (view.hand?.pots ?? []) : []).map(([label, amount]) =>
        element("li", "", `${label} `, element("strong", "", formatAmount(amount, { short: true }))),
      ),
    );
    this.#split.hidden = !this.#split.children.length || Boolean(view.hand?.results.length);
    this.#asking.hidden = !view.hand?.asking?.length;
    this.#bomb.hidden = !view.hand?.bomb_pot || view.hand.finished || !this.#asking.hidden;
    this.#results.render(view);
    this.#bounty.replaceChildren(...bountyWords(view));
    this.#bounty.hidden = !this.#bounty.childNodes.length;
    this.#rabbit.hidden = !view.hand?.rabbit?.length;
    this.#notes.hidden = this.#bounty.hidden && this.#rabbit.hidden;
  }
}

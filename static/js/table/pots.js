/** The middle of the table around the board: the pot, its side pots, and who won it. */

import { compose, gettext, ngettext, ordinal, pgettext } from "../lib/words.js";
import { element, setText, showText } from "./dom.js";
import { formatAmount } from "./format.js";
import { handName } from "./hand-names.js";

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
  const all = pots.map((pot, index) => [
    index ? pgettext("pot", "Side {number}", { number: index }) : pgettext("pot", "Main"),
    pot.amount,
  ]);
  if (all.length <= MOST_POTS_SHOWN) return all;
  const rest = all.splice(MOST_POTS_SHOWN - 1);
  // Translators: the side pots that there is no room to list.
  const more = ngettext("{count} more", "{count} more", rest.length);
  return [...all, [more, rest.reduce((sum, [, amount]) => sum + amount, 0)]];
}

/**
 * @param {View} view
 * @param {Pick<Won, "shares">} won
 * @param {number} [amount] What to say a lone winner took, if not all that they won in the hand.
 * @returns {(Node | string)[]} Who won, and what.
 */
function headline({ seats, you }, { shares }, amount) {
  const [first, another] = shares;
  if (!first || another) return [ngettext("Split pot, {count} way", "Split pot, {count} ways", shares.length)];
  const winner = seats.find((seat) => seat.seat === first.seat);
  const prize = formatAmount(amount ?? (winner?.won || first.amount));
  if (first.seat === you.seat) return [gettext("You win {amount}", { amount: prize })];
  const name = element("bdi", "result-winners", winner?.name ?? gettext("Seat {seat}", { seat: first.seat }));
  return compose(gettext("{name} wins {amount}"), { name, amount: prize });
}

/**
 * All that was won on one board, parted by whether its winner also has a share of the main pot there.
 * @param {View} view
 * @param {Won} main
 */
function sharesOn(view, main) {
  const shares = (view.hand?.results ?? []).filter((won) => won.run === main.run).flatMap((won) => won.shares);
  const others = shares.filter((share) => !main.shares.some(({ seat }) => seat === share.seat));
  return { winners: shares.filter((share) => !others.includes(share)), others };
}

/** @param {{amount: number}[]} shares */
function total(shares) {
  return shares.reduce((sum, share) => sum + share.amount, 0);
}

export class Pots {
  #amount = element("strong", "pot-amount");
  #total = element("div", "pot", chipsElement(), element("span", "pot-label", gettext("Pot")), this.#amount);
  #split = element("ul", "side-pots");
  #headline = element("span", "result-line");
  #hand = element("span", "result-hand");
  #result = element("p", "result", this.#headline, this.#hand);
  #runs = element("ol", "result run-results");
  #bomb = element("strong", "pot-bomb", gettext("Bomb pot"));
  above = element("div", "tabletop-above", this.#bomb, this.#total);
  below = element("div", "tabletop-below", this.#split, this.#result, this.#runs);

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
    this.#bomb.hidden = !view.hand?.bomb_pot || view.hand.finished;
    // A winner who has since left has no name to show, and whoever took their seat won nothing.
    const dealtIn = view.seats.filter((seat) => seat.in_hand).map((seat) => seat.seat);
    const results = view.hand?.results ?? [];
    const mainPots = results.filter((won) => won.pot === 0 && won.shares.some(({ seat }) => dealtIn.includes(seat)));
    const twice = Boolean(view.hand?.boards?.[1]);
    this.#renderResult(view, twice ? undefined : mainPots[0]);
    this.#renderRuns(view, twice ? mainPots : []);
  }

  /**
   * A line for each board, with all that its winner took there, and one for the side pots that went to others.
   * @param {View} view
   * @param {Won[]} runs The main pot's half on each board that has been dealt out.
   */
  #renderRuns(view, runs) {
    this.#runs.hidden = !runs.length;
    this.#runs.replaceChildren(
      ...runs.map((won) => {
        const run = element("span", "run-number", ordinal((won.run ?? 0) + 1));
        return element("li", "result-line", run, " ", ...headline(view, won, total(sharesOn(view, won).winners)));
      }),
    );
    const others = runs.flatMap((won) => sharesOn(view, won).others);
    const [other] = others;
    this.#runs.classList.toggle("has-side", Boolean(other));
    if (!other) return;
    const line = others.every(({ seat }) => seat === other.seat)
      ? headline(view, { shares: [other] }, total(others))
      : [gettext("Others win {amount}", { amount: formatAmount(total(others)) })];
    const side = element("span", "run-number", pgettext("pot", "Side"));
    this.#runs.append(element("li", "result-line", side, " ", ...line));
  }

  /**
   * Names the main pot's winners. Each side pot's winner has their chips in front of them, and a line in the log.
   * @param {View} view
   * @param {Won | undefined} won
   */
  #renderResult(view, won) {
    this.#result.hidden = !won;
    if (!won) return;
    this.#headline.replaceChildren(...headline(view, won));
    showText(this.#hand, handName(won.shares[0]?.made, won.shares[0]?.hand));
  }
}

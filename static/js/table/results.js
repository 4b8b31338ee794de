/** Who won, under the board: one line for a plain hand, and else one for each pot, board and half. */

import { compose, gettext, ngettext, ordinal, pgettext } from "../lib/words.js";
import { inFocus, isElaborate, paysTwoBoards, potCount, runOf, sameContest } from "./awards.js";
import { element, showText } from "./dom.js";
import { formatAmount } from "./format.js";
import { handName, lacksLow } from "./hand-names.js";
import { nameElement } from "./seat-name.js";

/** @import { Hand, Share, View, Won } from "./types.js" */

const MOST_LINES = 4;
const HALVES = { high: pgettext("half of a pot", "High"), low: pgettext("half of a pot", "Low") };

/** @param {number} pot */
export function potLabel(pot) {
  return pot ? pgettext("pot", "Side {number}", { number: pot }) : pgettext("pot", "Main");
}

/**
 * @param {Pick<View, "seats">} view
 * @param {number} seat
 */
export function nameAt({ seats }, seat) {
  return seats.find((each) => each.seat === seat)?.name ?? gettext("Seat {seat}", { seat });
}

/** @param {{amount: number}[]} shares */
function total(shares) {
  return shares.reduce((sum, share) => sum + share.amount, 0);
}

/**
 * @param {View} view
 * @param {Share[]} shares
 * @param {number} amount
 * @returns {(Node | string)[]} Who won, and what.
 */
function headline(view, shares, amount) {
  const [first, another] = shares;
  const prize = formatAmount(amount);
  if (first && !another) {
    if (first.seat === view.you.seat) return [gettext("You win {amount}", { amount: prize })];
    const name = nameElement("result-winners", nameAt(view, first.seat), view.seats);
    return compose(gettext("{name} wins {amount}"), { name, amount: prize });
  }
  if (!isElaborate(view)) return [ngettext("Split pot, {count} way", "Split pot, {count} ways", shares.length)];
  const names = element("bdi", "result-winners", shares.map(({ seat }) => nameAt(view, seat)).join(", "));
  // With side pots added in, their parts need not be equal.
  const pattern = amount === total(shares) ? gettext("{names} split {amount}") : gettext("{names} share {amount}");
  return compose(pattern, { names, amount: prize });
}

/**
 * The hand that won, and why it took a quarter or the whole.
 * @param {View} view
 * @param {Won} won
 */
function reason({ hand, seats }, won) {
  const name = handName(won.shares[0]?.made, won.shares[0]?.hand);
  if (!name) return null;
  if (lacksLow(won, seats)) return gettext("{hand} · no low", { hand: name });
  const quartered = won.half && won.shares.length === 2 && !hand?.boards?.[1];
  return quartered ? gettext("{hand} · a quarter each", { hand: name }) : name;
}

/**
 * @param {string[]} labels
 * @param {(Node | string)[]} words
 */
function line(labels, words) {
  return element("span", "result-line", element("span", "run-number", labels.join(" · ")), " ", ...words);
}

export class Results {
  #headline = element("span", "result-line");
  #hand = element("span", "result-hand");
  #only = element("p", "result", this.#headline, this.#hand);
  #list = element("ol", "result run-results");
  elements = [this.#only, this.#list];
  #point;
  /** What the list was last drawn from, so that a line stays under the pointer. */
  #drawn = "";

  /** @param {(won: Won | null) => void} point Told which line is being pointed at. */
  constructor(point) {
    this.#point = point;
  }

  /** @param {View} view */
  render(view) {
    const { hand } = view;
    // A winner who has since left has no name to show, and whoever took their seat won nothing.
    const dealtIn = view.seats.filter((seat) => seat.in_hand).map((seat) => seat.seat);
    const elaborate = isElaborate(view);
    const results = (elaborate ? inFocus(hand) : (hand?.results ?? [])).filter((won) =>
      won.shares.some(({ seat }) => dealtIn.includes(seat)),
    );
    const several = hand && (paysTwoBoards(hand) || (elaborate && (results.length > 1 || results[0]?.half)));
    this.#renderOnly(view, several ? undefined : results.find((won) => won.pot === 0));
    const drawn = JSON.stringify([several && results, hand?.number, view.you.seat]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#list.classList.toggle("is-itemized", elaborate);
    this.#renderList(several ? this.#lines(view, hand, results) : []);
  }

  /**
   * Names the main pot's winners. Each side pot's winner has their chips in front of them, and a line in the log.
   * @param {View} view
   * @param {Won | undefined} won
   */
  #renderOnly(view, won) {
    this.#only.hidden = !won;
    if (!won) return;
    const [first, another] = won.shares;
    const inAll = !another && view.seats.find(({ seat }) => seat === first?.seat)?.won;
    this.#headline.replaceChildren(...headline(view, won.shares, inAll || total(won.shares)));
    showText(this.#hand, reason(view, won));
  }

  /** @param {HTMLElement[]} lines */
  #renderList(lines) {
    this.#point(null);
    this.#list.replaceChildren(...lines);
    this.#list.hidden = !lines.length;
    this.#list.dataset.lines = String(lines.length);
    this.#list.classList.toggle(
      "has-side",
      lines.some((each) => each.matches(".is-side")),
    );
  }

  /**
   * A line for each result. Without room for that, the main pot's winners are given all that the same hand won them,
   * and one more line has the side pots that went to others.
   * @param {View} view
   * @param {Hand} hand
   * @param {Won[]} results
   */
  #lines(view, hand, results) {
    if (isElaborate(view) && results.length <= MOST_LINES)
      return results.map((won) => this.#item(view, hand, won, won.amount, potCount(hand) > 1));
    /** @type {Share[]} */
    const others = [];
    const lines = results
      .filter((won) => won.pot === 0)
      .map((main) => {
        const shares = results.filter((won) => sameContest(won, main)).flatMap((won) => won.shares);
        const theirs = shares.filter((share) => main.shares.some(({ seat }) => seat === share.seat));
        others.push(...shares.filter((share) => !theirs.includes(share)));
        return this.#item(view, hand, main, total(theirs), false);
      });
    const [other] = others;
    if (!other) return lines;
    const words = others.every(({ seat }) => seat === other.seat)
      ? headline(view, [other], total(others))
      : [gettext("Others win {amount}", { amount: formatAmount(total(others)) })];
    return [...lines, element("li", "is-side", line([pgettext("pot", "Side")], words))];
  }

  /**
   * @param {View} view
   * @param {Hand} hand
   * @param {Won} won
   * @param {number} amount
   * @param {boolean} namesPot
   */
  #item(view, hand, won, amount, namesPot) {
    const labels = [
      paysTwoBoards(hand) ? ordinal(runOf(won) + 1) : "",
      namesPot && (won.pot || !paysTwoBoards(hand)) ? potLabel(won.pot) : "", // The names need the room.
      won.half ? HALVES[won.half] : "",
    ];
    const item = element("li", "", line(labels.filter(Boolean), headline(view, won.shares, amount)));
    Object.assign(item.dataset, { pot: won.pot, run: runOf(won), half: won.half ?? "" });
    if (!isElaborate(view)) return item;
    const why = reason(view, won);
    if (why) item.append(" ", element("span", "result-hand", why));
    // A finger leaves as it lifts, so it points for as long as it is down.
    item.addEventListener("pointerenter", () => this.#point(won));
    item.addEventListener("pointerleave", () => this.#point(null));
    return item;
  }
}

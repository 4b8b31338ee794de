/** How a hand's results hang together: a pot is parted between the boards, and then between high and low. */

import { variantOf } from "../lib/variants.js";

/** @import { Hand, View, Won } from "./types.js" */
/** @typedef {{high: Set<string>, low: Set<string>}} Winning */

/**
 * Whether there is more to draw than two cards each and one best hand, as in Hold'em.
 * @param {Pick<View, "table" | "hand">} view
 */
export function isElaborate({ table, hand }) {
  return (table.hole_cards ?? 2) > 2 || variantOf(table.variant).has_low || Boolean(hand?.double_board);
}

/** @param {{run?: number}} event */
export const runOf = (event) => event.run ?? 0;

/**
 * Whether one comparison of hands decides both. A pot that no low shares goes with the high halves.
 * @param {Won} one
 * @param {Won} other
 */
export function sameContest(one, other) {
  return runOf(one) === runOf(other) && (one.half === "low") === (other.half === "low");
}

/**
 * @param {Won[]} results
 * @returns {Won[][]} Each board's high and then its low, with the main pot first.
 */
export function contests(results) {
  const firsts = results.filter((won) => results.find((each) => sameContest(each, won)) === won);
  return firsts.map((first) => results.filter((won) => sameContest(won, first)));
}

/**
 * The results to dwell on: the latest while they are being told one by one, and then all.
 * @param {Hand | null} hand
 */
export function inFocus(hand) {
  if (!hand) return [];
  const latest = hand.results[hand.results.length - 1];
  return hand.finished ? hand.results : hand.results.filter((won) => sameContest(won, latest));
}

/**
 * @param {Won[]} results
 * @returns {Winning}
 */
export function winningCards(results) {
  /** @param {boolean} low */
  const cards = (low) =>
    results
      .filter((won) => (won.half === "low") === low)
      .flatMap((won) => won.shares.flatMap(({ best }) => best ?? []));
  return { high: new Set(cards(false)), low: new Set(cards(true)) };
}

/**
 * Until the pots are paid, the results may be only the first few.
 * @param {Hand} hand
 */
export function potCount({ results, pots, finished }) {
  return Math.max(new Set(results.map((won) => won.pot)).size, finished ? 0 : pots.length);
}

/**
 * A double board decides nothing if everyone else folds.
 * @param {Hand} hand
 */
export function paysTwoBoards({ boards, results, finished }) {
  return Boolean(boards?.[1]) && (!finished || results.some(runOf));
}

/** What the server offers on your turn and before it, with the figures that the action bar shows beside it. */

import { fractional } from "../lib/format.js";
import { gettext, pgettext } from "../lib/words.js";

/** @import { State } from "./types.js" */

/**
 * @typedef {object} Offer
 * @property {number} hand
 * @property {number} turn
 * @property {number} toCall Zero when you may check.
 * @property {boolean} callIsAllIn
 * @property {boolean} potLimit
 * @property {Range | null} raise
 *
 * @typedef {object} Range
 * @property {boolean} opens Whether it would be a bet.
 * @property {number} min
 * @property {number} max
 * @property {number} allIn The total that would take your last chip.
 * @property {number} step
 * @property {{label: string, to: number}[]} presets Some may lie outside the range.
 *
 * @typedef {object} AdvanceOffer
 * @property {number} hand
 * @property {string} street
 * @property {number} callTo
 * @property {number} toCall
 * @property {boolean} callIsAllIn
 * @property {import("./types.js").AdvanceChoice | null} chosen
 */

/** A tap this soon after a button has changed was aimed at what was there before. */
export const SETTLE_MS = 450;

const POT = pgettext("size of a bet", "Pot");
/** @type {[string, number][]} */
const POT_SHARES = [
  [gettext("½ pot"), 1 / 2],
  [gettext("¾ pot"), 3 / 4],
  [POT, 1],
];
const MULTIPLES = [2.5, 3, 4];

/**
 * @param {State} state
 * @returns {Offer | null} Null too while an action chosen in advance is about to be played.
 */
export function offerIn({ hand, seats, table, you }) {
  const mine = seats.find((seat) => seat.seat === you.seat);
  if (!hand || !mine || !you.options || you.advance) return null;
  const { call_to: callTo, min_raise_to: min, max_raise_to: max } = you.options;
  const toCall = callTo - mine.bet;
  const potLimit = table.limit === "pot-limit";
  const callIsAllIn = toCall > 0 && toCall >= mine.stack;
  const offer = { hand: hand.number, turn: hand.turn, toCall, callIsAllIn, potLimit };
  if (min === undefined || max === undefined) return { ...offer, raise: null };

  const allIn = mine.stack + mine.bet;
  const potAfterCall = seats.reduce((sum, seat) => sum + seat.bet, hand.pot + toCall);
  const sizes = hand.board.length
    ? POT_SHARES.map(([label, share]) => ({ label, to: callTo + Math.round(potAfterCall * share) }))
    : MULTIPLES.map((times) => ({
        label: `${fractional(times)}×`,
        to: Math.round(Math.max(callTo, table.big_blind) * times),
      }));
  const most = max === allIn ? gettext("All-in") : POT;
  const presets = [
    { label: pgettext("size of a bet", "Min"), to: min },
    ...sizes.filter(({ label }) => label !== most),
    { label: most, to: max },
  ];
  const step = Math.max(1, table.small_blind);
  return { ...offer, raise: { opens: !callTo, min, max, allIn, step, presets } };
}

/**
 * @param {State} state
 * @returns {AdvanceOffer | null}
 */
export function advanceIn(state) {
  const { hand, seats, table, you } = state;
  const mine = seats.find((seat) => seat.seat === you.seat);
  const callTo = you.call_to ?? null;
  if (!hand?.to_act || !mine || mine.away || callTo === null || table.status !== "playing" || offerIn(state))
    return null;
  const toCall = callTo - mine.bet;
  const callIsAllIn = toCall > 0 && toCall >= mine.stack;
  return { hand: hand.number, street: hand.street, callTo, toCall, callIsAllIn, chosen: you.advance?.choice ?? null };
}

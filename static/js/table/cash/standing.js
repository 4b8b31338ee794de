/** Where the viewer stands in a cash game, read from a state. */

/** @import { State } from "../types.js" */

/** @param {State} state */
export function mySeat({ seats, you }) {
  return seats.find((seat) => seat.seat === you.seat);
}

/** @param {State} state Whether you hold cards in a hand that is still being played. */
export function isPlaying(state) {
  const seat = mySeat(state);
  return Boolean(seat?.in_hand && !seat.folded && !state.hand?.finished);
}

/**
 * @param {State} state
 * @returns {number[]} The seats that you may take. Those held for the waiting list are only for whom they are held.
 */
export function seatsOpenToYou({ game, seats, table, you }) {
  if (!game.cash || game.finished || game.cash.ending || you.seat !== null) return [];
  const all = Array.from({ length: table.size }, (_, index) => index + 1);
  const free = all.filter((number) => !seats.some((seat) => seat.seat === number));
  const room = (game.cash.capacity ?? table.size) - seats.length;
  return you.cash?.seat_held || room > game.cash.seats_on_offer ? free : [];
}

/**
 * @param {State} state
 * @returns {{least: number, most: number}} The chips that you may buy now. None if `most` is below `least`.
 */
export function buyInRange(state) {
  const { min_buy_in: min = 0, max_buy_in: max = 0 } = state.game.cash ?? {};
  const seat = mySeat(state);
  if (!seat) {
    // Someone who must bring back what they left with may have left with more than the most.
    const least = state.you.cash?.least ?? min;
    return { least, most: Math.max(least, max) };
  }
  return { least: seat.stack ? 1 : min, most: max - seat.stack };
}

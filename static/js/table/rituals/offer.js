/** What you may show or turn over: now if the hand is over, and else as soon as it is. */

/** @import { Request, State } from "../types.js" */

/**
 * @typedef {object} Rituals
 * @property {number} hand
 * @property {boolean} over
 * @property {string[]} cards All that you hold, or none if you may show no more.
 * @property {string[]} hidden Those of them that the table has not seen.
 * @property {string[]} chosen Those that you will show at the end.
 * @property {boolean} rabbit
 * @property {boolean} bounty Showing them all collects it.
 * @property {boolean} inDock While you play, the dock is for playing, and only the felt's cards take a tap.
 */

/**
 * @param {State} state
 * @returns {Rituals | null}
 */
export function ritualsIn({ hand, seats, you }) {
  if (!hand) return null;
  const mine = seats.find((seat) => seat.seat === you.seat && seat.in_hand);
  const hidden = (you.may_show && you.cards?.filter((card) => !mine?.cards?.includes(card))) || [];
  const rabbit = Boolean(you.may_hunt);
  if (!mine || !(hidden.length || rabbit)) return null;
  return {
    hand: hand.number,
    over: hand.finished,
    cards: (hidden.length && you.cards) || [],
    hidden,
    chosen: you.show_after ?? [],
    rabbit,
    bounty: Boolean(you.bounty_due),
    inDock: hand.finished || mine.folded,
  };
}

/**
 * Before the end, a second tap takes the choice back.
 * @param {Rituals} rituals
 * @param {string[]} tapped
 * @returns {Request}
 */
export function requestToShow({ hand, over, chosen }, tapped) {
  if (over) return { type: "show", hand, cards: tapped };
  const others = chosen.filter((card) => !tapped.includes(card));
  const takingBack = tapped.every((card) => chosen.includes(card));
  return { type: "show_after", hand, cards: takingBack ? others : [...others, ...tapped] };
}

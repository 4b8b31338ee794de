/** Events in words, for the log and for screen readers. */

import { cardElement } from "../lib/cards.js";
import { compose, gettext } from "../lib/words.js";
import { element } from "./dom.js";
import { formatAmount } from "./format.js";
import { handName } from "./hand-names.js";

/** @import { HandEvent, Seat } from "./types.js" */

/** @type {Record<string, string[]>} With chips left, and all-in. */
const POSTS = {
  ante: [gettext("{name} posts ante {amount}"), gettext("{name} posts ante {amount}, all-in")],
  "small-blind": [gettext("{name} posts small blind {amount}"), gettext("{name} posts small blind {amount}, all-in")],
  "big-blind": [gettext("{name} posts big blind {amount}"), gettext("{name} posts big blind {amount}, all-in")],
  "big-blind-ante": [
    gettext("{name} posts big blind ante {amount}"),
    gettext("{name} posts big blind ante {amount}, all-in"),
  ],
  straddle: [gettext("{name} straddles {amount}"), gettext("{name} straddles {amount}, all-in")],
  "live-big-blind": [
    gettext("{name} posts live big blind {amount}"),
    gettext("{name} posts live big blind {amount}, all-in"),
  ],
  "dead-small-blind": [
    gettext("{name} posts dead small blind {amount}"),
    gettext("{name} posts dead small blind {amount}, all-in"),
  ],
  other: [gettext("{name} posts {amount}"), gettext("{name} posts {amount}, all-in")],
};
/** @type {Record<string, string[]>} */
const WAGERS = {
  call: [gettext("{name} calls {amount}"), gettext("{name} calls {amount}, all-in")],
  bet: [gettext("{name} bets {amount}"), gettext("{name} bets {amount}, all-in")],
  raise: [gettext("{name} raises to {amount}"), gettext("{name} raises to {amount}, all-in")],
};
/** @type {Record<string, Record<string, string>>} By cause. Nothing but these is ever played for someone. */
const PASSES = {
  check: {
    player: gettext("{name} checks"),
    timeout: gettext("{name} checks (out of time)"),
    absent: gettext("{name} checks (away)"),
  },
  fold: {
    player: gettext("{name} folds"),
    timeout: gettext("{name} folds (out of time)"),
    absent: gettext("{name} folds (away)"),
  },
};
/** @type {Record<string, string[]>} On the first board, and on the second. */
const STREETS = {
  flop: [gettext("Flop {cards}"), gettext("Second flop {cards}")],
  turn: [gettext("Turn {cards}"), gettext("Second turn {cards}")],
  river: [gettext("River {cards}"), gettext("Second river {cards}")],
};
/** The only pot, the main one and a side pot, each on the only board, the first and the second. */
const WINS = [
  [
    gettext("{name} wins {amount}"),
    gettext("{name} wins {amount} on the first board"),
    gettext("{name} wins {amount} on the second board"),
  ],
  [
    gettext("{name} wins {amount} from the main pot"),
    gettext("{name} wins {amount} from the main pot on the first board"),
    gettext("{name} wins {amount} from the main pot on the second board"),
  ],
  [
    gettext("{name} wins {amount} from side pot {pot}"),
    gettext("{name} wins {amount} from side pot {pot} on the first board"),
    gettext("{name} wins {amount} from side pot {pot} on the second board"),
  ],
];

/** @param {string[]} cards */
function row(cards) {
  return element("span", "log-cards", ...cards.map((card) => cardElement(card)));
}

/**
 * @param {HandEvent} event
 * @param {{seats: Seat[], pots: number, twice: boolean}} table `pots` is how many were paid in this hand, and
 *   `twice` whether it is run twice.
 * @returns {(Node | string)[][]} Its lines.
 */
export function describe(event, { seats, pots, twice }) {
  /** @type {(seat: number, pattern: string, values?: Record<string, Node | string | number>) => (Node | string)[]} */
  const line = (seat, pattern, values) => {
    const name = seats.find((each) => each.seat === seat)?.name ?? gettext("Seat {seat}", { seat });
    return compose(pattern, { ...values, name: element("bdi", "log-who", name) });
  };
  switch (event.type) {
    case "posted": {
      const pattern = (POSTS[event.kind] ?? POSTS.other)[event.all_in ? 1 : 0];
      return [line(event.seat, pattern, { amount: formatAmount(event.amount) })];
    }
    case "acted": {
      const { seat, action, cause } = event;
      if (action in PASSES) return [line(seat, PASSES[action][cause] ?? PASSES[action].player)];
      const pattern = WAGERS[action === "raise" && event.opening ? "bet" : action][event.all_in ? 1 : 0];
      return [line(seat, pattern, { amount: formatAmount(action === "call" ? event.amount : event.to) })];
    }
    case "returned":
      return [line(event.seat, gettext("{name} takes back {amount}"), { amount: formatAmount(event.amount) })];
    case "shown":
      return [line(event.seat, gettext("{name} shows {cards}"), { cards: row(event.cards) })];
    case "mucked":
      return [line(event.seat, gettext("{name} mucks"))];
    case "board":
      return [compose(STREETS[event.street]?.[event.run ? 1 : 0] ?? "{cards}", { cards: row(event.cards) })];
    case "won": {
      const pattern = WINS[pots < 2 ? 0 : event.pot ? 2 : 1][twice ? (event.run ? 2 : 1) : 0];
      return event.shares.map((share) => {
        const win = line(share.seat, pattern, { amount: formatAmount(share.amount), pot: event.pot });
        const hand = handName(share.made, share.hand);
        // Translators: a whole line such as "Ann wins 200", and the name of the hand that won.
        return hand ? compose(gettext("{win}: {hand}"), { win: element("span", "", ...win), hand }) : win;
      });
    }
    default:
      return [];
  }
}

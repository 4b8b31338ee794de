/** Events in words, for the log and for screen readers. */

import { cardElement } from "../lib/cards.js";
import { compose, gettext, listed, ngettext } from "../lib/words.js";
import { element } from "./dom.js";
import { formatAmount } from "./format.js";
import { handName, lacksLow } from "./hand-names.js";
import { nameAt } from "./results.js";

/** @import { HandEvent, Seat, Won } from "./types.js" */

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
/** @type {Record<string, string[]>} The same on a double board. */
const DOUBLE_STREETS = {
  flop: [gettext("Flop, first board {cards}"), gettext("Flop, second board {cards}")],
  turn: [gettext("Turn, first board {cards}"), gettext("Turn, second board {cards}")],
  river: [gettext("River, first board {cards}"), gettext("River, second board {cards}")],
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
 * @typedef {object} Circumstances
 * @property {Seat[]} seats
 * @property {number} pots How many were paid in this hand.
 * @property {boolean} twice Whether two boards decide it.
 * @property {boolean} [double] Whether those are a double board.
 * @property {boolean} [elaborate] Whether the winning five are worth spelling out.
 */

/**
 * @param {Won} won
 * @param {Circumstances} table
 * @returns {string} A pattern that says which part of the pot a {win} is, and whether it is shared.
 */
function portion(won, { seats, twice, elaborate }) {
  const { half } = won;
  const ways = won.shares.length;
  if (half && ways === 2 && !twice)
    // Translators: here and below, {win} is a whole line such as "Ann wins 200 from the main pot".
    return half === "low"
      ? gettext("{win} (a quarter: the low half is split)")
      : gettext("{win} (a quarter: the high half is split)");
  if (half && ways > 1)
    return half === "low"
      ? ngettext("{win} (the low half, split {count} way)", "{win} (the low half, split {count} ways)", ways)
      : ngettext("{win} (the high half, split {count} way)", "{win} (the high half, split {count} ways)", ways);
  if (half) return half === "low" ? gettext("{win} (the low half)") : gettext("{win} (the high half)");
  if (ways > 1 && elaborate) return ngettext("{win} (split {count} way)", "{win} (split {count} ways)", ways);
  return won.shares[0]?.made && lacksLow(won, seats) ? gettext("{win} (no low, so the high takes all)") : "{win}";
}

/**
 * @param {HandEvent} event
 * @param {Circumstances} table
 * @returns {(Node | string)[][]} Its lines.
 */
export function describe(event, table) {
  const { pots, twice } = table;
  /** @type {(seat: number, pattern: string, values?: Record<string, Node | string | number>) => (Node | string)[]} */
  const line = (seat, pattern, values) =>
    compose(pattern, { ...values, name: element("bdi", "log-who", nameAt(table, seat)) });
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
    case "board": {
      const pattern = (table.double ? DOUBLE_STREETS : STREETS)[event.street]?.[event.run ? 1 : 0];
      return [compose(pattern ?? "{cards}", { cards: row(event.cards) })];
    }
    case "asked": {
      const names = element("bdi", "log-who", listed(event.seats.map((seat) => nameAt(table, seat))));
      return [compose(gettext("Run it twice? Asking {names}"), { names })];
    }
    case "answered":
      if (event.on) return [line(event.seat, gettext("{name} wants to run it twice"))];
      if (event.cause === "tap") return [line(event.seat, gettext("{name} wants to run it once"))];
      return [line(event.seat, gettext("{name} gives no answer, so it runs once"))];
    case "rabbit": {
      const pattern = event.run
        ? gettext("The second board would have had {cards}")
        : gettext("{name} hunts the rabbit, which changes nothing: {cards}");
      return [line(event.seat, pattern, { cards: row(event.cards) })];
    }
    case "bounty":
      return [
        ...event.payments.map(({ seat, amount }) =>
          line(seat, gettext("{name} pays {amount} for the 7-2 bounty"), { amount: formatAmount(amount) }),
        ),
        line(event.seat, gettext("{name} collects the 7-2 bounty of {amount}"), { amount: formatAmount(event.amount) }),
      ];
    case "won": {
      const pattern = WINS[pots < 2 ? 0 : event.pot ? 2 : 1][twice ? (event.run ? 2 : 1) : 0];
      return event.shares.map((share) => {
        const taken = line(share.seat, pattern, { amount: formatAmount(share.amount), pot: event.pot });
        const win = compose(portion(event, table), { win: element("span", "", ...taken) });
        const hand = handName(share.made, share.hand);
        if (!hand) return win;
        // Translators: a whole line such as "Ann wins 200", and the name of the hand that won.
        const words = compose(gettext("{win}: {hand}"), { win: element("span", "", ...win), hand });
        return table.elaborate && share.best ? [...words, row(share.best)] : words;
      });
    }
    default:
      return [];
  }
}

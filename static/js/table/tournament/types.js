/** What a tournament adds to the socket's state. docs/protocol.md says what each field means. */

/**
 * @typedef {object} Tournament
 * @property {import("../../lib/format.js").Currency | null} currency
 * @property {number} prize_pool
 * @property {number} paid
 * @property {number} average_stack
 * @property {boolean} entry_open
 * @property {boolean} hand_for_hand
 * @property {boolean} paused
 * @property {boolean} cancelled
 * @property {string | null} winner
 * @property {string[]} [winners]
 * @property {Record<number, number>} bounties
 * @property {Deal | null} deal
 * @property {Lapsed[]} [lapsed]
 * @property {{ends_at: number | null, bought: number} | null} [reprieve]
 */

/**
 * @typedef {object} Deal
 * @property {number} number
 * @property {string} method
 * @property {number} reserve
 * @property {number | null} ends_at
 * @property {{name: string, chips: number, amount: number, accepted: boolean}[]} shares
 */

/**
 * @typedef {object} Entrant
 * @property {string | null} arrived
 * @property {import("../types.js").Statement | null} [arrival]
 * @property {number | null} prize
 * @property {number} [bounties_won]
 * @property {boolean} [disqualified]
 * @property {boolean} [offer_lapsed]
 * @property {boolean} [awaited]
 * @property {boolean} place_final
 * @property {boolean} can_deal
 * @property {boolean} deal_accepted
 * @property {Offer | null} offer
 * @property {(Purchase & {bought: number, queued: boolean}) | null} add_on
 */

/**
 * @typedef {object} Finisher
 * @property {number} place
 * @property {string} name
 * @property {string | null} face
 * @property {boolean} bot
 * @property {number} prize
 * @property {number} bounties_won
 */

/** @typedef {{price: number, chips: number}} Purchase */
/** @typedef {Purchase & {member: number, name: string, bought: number}} Lapsed */
/** @typedef {{ends_at: number | null, bought: number, choices: (Purchase & {kind: "rebuy" | "reentry"})[]}} Offer */

export {};

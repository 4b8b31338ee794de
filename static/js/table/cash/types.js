/** What a cash game adds to the socket's state. docs/protocol.md says what each field means. */

/**
 * @typedef {object} CashGame
 * @property {number} min_buy_in
 * @property {number} max_buy_in
 * @property {boolean} paused
 * @property {boolean} ending
 * @property {boolean} rebuys
 * @property {Record<"approval" | "straddle" | "run_twice" | "bomb_pots" | "show", boolean>} options
 * @property {boolean} bomb_next
 * @property {string[]} waiting
 * @property {number} seats_on_offer
 * @property {{member: number, name: string, amount: number, buy_ins?: number}[]} [requests]
 * @property {number | null} [capacity]
 */

/**
 * @typedef {object} CashPlayer
 * @property {number} buy_ins
 * @property {number} least
 * @property {number | null} queued
 * @property {boolean} needs_approval
 * @property {boolean} leaving
 * @property {boolean} [removed]
 * @property {number} owes
 * @property {boolean} post
 * @property {boolean} straddle
 * @property {boolean} run_twice
 * @property {boolean} [never_twice]
 * @property {number | null} waiting_place
 * @property {number | null} offer_ends_at
 * @property {number | null} cash_out_at
 * @property {number} net
 * @property {boolean} [seat_held]
 * @property {boolean} [may_rebuy]
 */

export {};

/** The shapes that the table socket sends. docs/protocol.md says what each field means. */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {number} now
 * @property {Table} table
 * @property {Game} game
 * @property {Hand | null} hand
 * @property {Seat[]} seats
 * @property {Notice[]} notices
 * @property {You} you
 * @property {HandEvent[]} events
 * @property {boolean} [catch_up]
 * @property {import("./tournament/types.js").Finisher[]} [podium]
 * @property {Seat[]} [departed]
 */

/**
 * What the felt needs of a state. A replayer builds these without a socket.
 * @typedef {object} View
 * @property {Pick<Table, "size" | "variant" | "hole_cards" | "untimed"> & Partial<Pick<Table, "status">>} table
 * @property {Pick<Game, "mix" | "cash">} [game]
 * @property {Hand | null} hand
 * @property {Seat[]} seats
 * @property {Pick<You, "seat" | "cards" | "best" | "made" | "best_low" | "made_low">} you
 */

/** @typedef {"no-limit" | "pot-limit" | "fixed-limit"} Limit */
/** @typedef {{variant: string, limit: Limit}} Discipline */
/** @typedef {{small_blind: number, big_blind: number, ante: number}} Blinds */

/**
 * @typedef {object} TableFields
 * @property {string} id
 * @property {number} number
 * @property {number} size
 * @property {Limit} limit
 * @property {string} [variant]
 * @property {number} [hole_cards]
 * @property {"playing" | "waiting" | "holding" | "faulted" | "closed"} status
 * @property {string | null} message
 * @property {Statement | null} [reason]
 * @property {boolean} [untimed]
 * @property {Record<number, number>} [next_seats]
 * @typedef {TableFields & Blinds} Table
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {boolean} finished
 * @property {number | null} players_left
 * @property {number | null} entries
 * @property {LevelClock | null} clock
 * @property {Mix | null} [mix]
 * @property {import("../lib/format.js").Currency | null} [currency]
 * @property {import("./cash/types.js").CashGame} [cash]
 * @property {import("./tournament/types.js").Tournament} [tournament]
 */

/**
 * @typedef {object} Mix
 * @property {"rotation" | "choice"} kind
 * @property {Discipline[]} games
 * @property {Discipline | null} next
 * @property {Discipline | null} [level]
 * @property {number | null} hands_left
 * @property {{seat: number, name: string, round: number, ends_at: number | null} | null} chooser
 */

/**
 * @typedef {object} LevelClock
 * @property {number} level
 * @property {boolean} on_break
 * @property {boolean} [break_next]
 * @property {number | null} ends_at
 * @property {number | null} remaining
 * @property {Blinds | null} blinds
 * @property {Blinds | null} next
 */

/**
 * @typedef {object} Hand
 * @property {number} number
 * @property {number} turn
 * @property {string} street
 * @property {string[]} board
 * @property {string[][]} [boards]
 * @property {boolean} [double_board]
 * @property {boolean} [bomb_pot]
 * @property {number | null} [straddle]
 * @property {number[]} [asking]
 * @property {string[] | null} [rabbit]
 * @property {string[][] | null} [rabbits]
 * @property {{amount: number, suited: boolean} | null} [seven_deuce]
 * @property {Bounty | null} [bounty]
 * @property {number} pot
 * @property {{amount: number}[]} pots
 * @property {number} button
 * @property {number | null} to_act
 * @property {number | null} asked_at
 * @property {number | null} deadline
 * @property {boolean} [on_time_bank]
 * @property {boolean} finished
 * @property {Won[]} results
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {number | null} member
 * @property {string} name
 * @property {string | null} face
 * @property {number} stack
 * @property {number} bet
 * @property {string[] | null} cards
 * @property {boolean} in_hand
 * @property {boolean} folded
 * @property {boolean} all_in
 * @property {Action | null} last_action
 * @property {string | null} hand
 * @property {string | null} [made]
 * @property {string | null} [low]
 * @property {string | null} [made_low]
 * @property {number} won
 * @property {boolean} bot
 * @property {boolean} connected
 * @property {boolean} [opening]
 * @property {boolean} [sitting_out]
 * @property {boolean} [away]
 * @property {boolean} [waiting]
 */

/**
 * @typedef {object} You
 * @property {number | null} seat
 * @property {string[] | null} cards
 * @property {string | null} best
 * @property {string | null} [made]
 * @property {string | null} [best_low]
 * @property {string | null} [made_low]
 * @property {Options | null} options
 * @property {string | null} moved_to
 * @property {number | null} place
 * @property {number} [time_bank]
 * @property {number | null} [call_to]
 * @property {{choice: AdvanceChoice, to?: number} | null} [advance]
 * @property {boolean} [can_show]
 * @property {boolean} [may_show]
 * @property {string[]} [show_after]
 * @property {boolean} [bounty_due]
 * @property {boolean} [may_hunt]
 * @property {{ends_at: number | null} | null} [run_twice_offer]
 * @property {number | null} [starting_stack]
 * @property {import("./cash/types.js").CashPlayer} [cash]
 * @property {import("./tournament/types.js").Entrant} [tournament]
 */

/** @typedef {{call_to: number, min_raise_to?: number, max_raise_to?: number}} Options */
/** @typedef {{amount: number, currency: import("../lib/format.js").Currency | null}} Money */
/** @typedef {string | number | Money | {place: number} | string[]} Value */
/** @typedef {{code: string, values: Record<string, Value>}} Statement */
/** @typedef {{id: number, at: number, text: string} & Partial<Statement>} Notice */
/** @typedef {{seat: number, amount: number, hand: string | null, made?: string | null, best: string[] | null}} Share */
/** @typedef {{type: "won", pot: number, amount: number, shares: Share[], run?: number, half?: Half | null}} Won */
/** @typedef {"high" | "low"} Half */
/** @typedef {{type: "bounty", seat: number, amount: number, payments: {seat: number, amount: number}[]}} Bounty */
/** @typedef {{type: "board", street: string, cards: string[], run?: number}} Street */

/**
 * @typedef {object} Acted
 * @property {"acted"} type
 * @property {number} seat
 * @property {Action} action
 * @property {number} amount
 * @property {number} to
 * @property {boolean} all_in
 * @property {boolean} opening
 * @property {string} cause
 */

/**
 * @typedef {Acted | Won | Street | Bounty
 *   | {type: "asked", seats: number[]}
 *   | {type: "answered", seat: number, on: boolean, cause: string}
 *   | {type: "rabbit", seat: number, cards: string[], run: number}
 *   | {type: "started" | "ended"}
 *   | {type: "dealt" | "mucked", seat: number}
 *   | {type: "posted", seat: number, kind: string, amount: number, all_in: boolean}
 *   | {type: "returned", seat: number, amount: number}
 *   | {type: "shown", seat: number, cards: string[]}} HandEvent
 */

/** @typedef {"fold" | "check" | "call" | "raise"} Action */
/** @typedef {"check_fold" | "check" | "call" | "call_any"} AdvanceChoice */
/** @typedef {{hand: number, turn: number, action: Action, to?: number}} Command */
/** @typedef {{type: string} & Record<string, string | number | boolean | string[] | number[] | null>} Request */
/** @typedef {(request: Request) => Promise<string | null>} Send Gives the refusal, if any. */

export {};

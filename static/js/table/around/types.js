/** What chat adds to the socket. docs/protocol.md says what each field means. */

/** @typedef {{id: number, at: number, member: number, name: string, text: string, reaction: boolean}} ChatLine */
/** @typedef {{closed: boolean, muted: number[]}} ChatRules */
/** @typedef {{member?: number, call_link?: string}} Member */
/** @typedef {import("../types.js").State & {game: {chat?: ChatRules}, you: Member}} ChatState */

export {};

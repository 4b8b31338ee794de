/** Which seats are drawn around the table, and in what order. */

/** @import { View } from "./types.js" */

export class Ring {
  /** @type {number[]} Seat numbers, clockwise from the bottom. */
  seats = [];
  /** Whether the seat at the bottom is the viewer's. */
  own = false;
  /** Someone who has been knocked out goes on watching from where they sat. */
  #nearest = 1;
  /** @type {number | undefined} */
  #hand;

  /**
   * A cash table keeps its free seats, to be tapped. Any other closes up around its players, but only between hands:
   * a leaver's place stays blank until the next deal, and a newcomer appears then, or once the table stands still.
   * @param {View} view
   */
  follow({ table, game, hand, seats, you }) {
    const all = Array.from({ length: table.size }, (_, index) => index + 1);
    const wanted = game?.cash ? all : all.filter((number) => seats.some(({ seat }) => seat === number));
    const resting = hand?.finished && table.status !== "playing";
    const missing = seats.some(({ seat, in_hand }) => (in_hand || resting) && !this.seats.includes(seat));
    const moved = you.seat !== null && (you.seat !== this.seats[0] || !this.own);
    const resized = this.seats.some((number) => number > table.size) || (game?.cash && this.seats.length < table.size);
    if (hand && hand.number === this.#hand && !missing && !moved && !resized) return;
    this.#hand = hand?.number;
    this.#nearest = you.seat ?? this.#nearest;
    this.own = you.seat !== null;
    this.seats = [...wanted.filter((seat) => seat >= this.#nearest), ...wanted.filter((seat) => seat < this.#nearest)];
  }

  /**
   * @param {number} seat
   * @returns {number | undefined} That seat if it is drawn, and else the nearest before it.
   */
  atOrBefore(seat) {
    const descending = [...this.seats].sort((one, other) => other - one);
    return descending.find((number) => number <= seat) ?? descending[0];
  }
}

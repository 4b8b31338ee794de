/** Cards and chips in flight. The felt already shows the outcome, so any of this can be dropped at any moment. */

import { element } from "./dom.js";
import { chipsElement } from "./pots.js";

/** @import { HandEvent, View } from "./types.js" */

const EASING = "cubic-bezier(0.3, 0.7, 0.3, 1)";
const FLIGHT_MS = 420;
const DEAL_GAP_MS = 35;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} target */
function centre(target) {
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The CSS translation that would lay one element over another.
 * @param {Element} moved
 * @param {Element} onto
 */
function shift(moved, onto) {
  const [from, to] = [centre(moved), centre(onto)];
  return `${to.x - from.x}px ${to.y - from.y}px`;
}

export class Motion {
  #felt;
  /** @type {Set<Animation>} */
  #running = new Set();
  /** @type {Set<number>} Seats that had a bet out in the last view. */
  #betting = new Set();

  /** @param {import("./felt.js").Felt} felt */
  constructor(felt) {
    this.#felt = felt;
  }

  /**
   * Call this after the felt has drawn `view`.
   * @param {View} view
   * @param {HandEvent[]} events What led to it.
   */
  play(view, events) {
    for (const animation of this.#running) animation.finish();
    const before = this.#betting;
    this.#betting = new Set(view.seats.filter((seat) => seat.bet).map((seat) => seat.seat));
    if (reducedMotion.matches || document.hidden || !events.length) return;

    const pot = this.#felt.pots.above;
    for (const seat of this.#felt.seats) {
      if (before.has(seat.number) && !this.#betting.has(seat.number)) this.#flyChips(seat.betSpot, pot);
    }
    const dealt = events.filter((event) => event.type === "dealt");
    for (const event of events) {
      if (event.type === "won") for (const share of event.shares) this.#pay(share.seat);
      else if (event.type === "posted" || (event.type === "acted" && event.amount)) this.#putIn(event.seat);
      else if (event.type === "bounty") this.#collect(event);
      else if (event.type === "dealt") this.#deal(event.seat, dealt.indexOf(event), dealt.length);
    }
  }

  /** @param {number} number */
  #putIn(number) {
    const seat = this.#felt.seats[number - 1];
    if (!seat) return;
    // An ante, or the call that closes a street, never rests in front of its seat.
    if (this.#betting.has(number)) this.#arrive(seat.betSpot, seat.plate, 260);
    else this.#flyChips(seat.plate, this.#felt.pots.above);
  }

  /** @param {number} number */
  #pay(number) {
    const seat = this.#felt.seats[number - 1];
    if (!seat) return;
    for (const delay of [0, 70, 140]) this.#flyChips(this.#felt.pots.above, seat.betSpot, delay);
    this.#run(seat.betSpot, { opacity: [0, 1] }, 200, FLIGHT_MS);
  }

  /** @param {import("./types.js").Bounty} bounty */
  #collect({ seat, payments }) {
    const { seats } = this.#felt;
    for (const payment of payments) {
      const [from, to] = [seats[payment.seat - 1], seats[seat - 1]];
      if (from && to) this.#flyChips(from.plate, to.plate, FLIGHT_MS);
    }
  }

  /**
   * @param {number} number
   * @param {number} order
   * @param {number} players
   */
  #deal(number, order, players) {
    const cards = [...(this.#felt.seats[number - 1]?.cards.element.children ?? [])];
    // However many cards there are, the deal takes as long as one of two.
    const gap = (DEAL_GAP_MS * 2) / cards.length;
    cards.forEach((card, round) => {
      this.#arrive(card, this.#felt.board.element, 300, (round * players + order) * gap);
    });
  }

  /**
   * @param {Element} target
   * @param {Element} from
   * @param {number} duration
   */
  #arrive(target, from, duration, delay = 0) {
    this.#run(target, { translate: [shift(target, from), "0 0"], opacity: [0, 1, 1] }, duration, delay);
  }

  /**
   * @param {Element} from
   * @param {Element} to
   */
  #flyChips(from, to, delay = 0) {
    const chips = element("span", "tabletop-flying", chipsElement());
    this.#felt.element.append(chips);
    const frames = { translate: [shift(chips, from), shift(chips, to)], opacity: [1, 1, 1, 1, 0] };
    this.#run(chips, frames, FLIGHT_MS, delay).addEventListener("finish", () => chips.remove());
  }

  /**
   * @param {Element} target
   * @param {PropertyIndexedKeyframes} frames
   * @param {number} duration
   * @param {number} delay
   */
  #run(target, frames, duration, delay) {
    const animation = target.animate(frames, { duration, delay, easing: EASING, fill: "backwards" });
    this.#running.add(animation);
    animation.addEventListener("finish", () => this.#running.delete(animation));
    return animation;
  }
}

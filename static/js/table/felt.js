/** The table itself, drawn from a view into any box. It knows no socket, so a replayer can use it too. */

import { setting } from "../lib/settings.js";
import { gettext, ordinal } from "../lib/words.js";
import { CardRow } from "./card-row.js";
import { element } from "./dom.js";
import { fit, spots } from "./layout.js";
import { Pots } from "./pots.js";
import { SeatView } from "./seat.js";

/** @import { Hand, View } from "./types.js" */

/**
 * What remains of the current turn, in milliseconds and as a share of the whole.
 * @param {Hand | null | undefined} hand
 * @param {number} now
 */
export function timeToAct(hand, now) {
  if (!hand?.to_act || hand.deadline === null || hand.asked_at === null) return null;
  const whole = Math.max(1, hand.deadline - hand.asked_at);
  const left = Math.min(whole, Math.max(0, hand.deadline - now));
  return { left, share: left / whole };
}

/**
 * The cards that win the main pot.
 * @param {Hand | null} hand
 * @param {number} [run] On one board alone.
 */
function winningCards(hand, run) {
  const won = hand?.results.filter((each) => each.pot === 0 && (run === undefined || (each.run ?? 0) === run)) ?? [];
  return new Set(won.flatMap((each) => each.shares).flatMap((share) => share.best ?? []));
}

export class Felt {
  /** @type {SeatView[]} */
  seats = [];
  board = new CardRow("board");
  #secondBoard = new CardRow("board is-second");
  pots = new Pots();
  #seatList = element("ol", "tabletop-seats");
  /** @type {View | null} */
  #view = null;
  /** @type {import("./layout.js").Shape} */
  #shape = "tall";
  /** The seat at the bottom. Someone who has just been knocked out goes on watching from where they sat. */
  #nearest = 1;
  /** Cards that a setting hides are being looked at. */
  peeking = false;

  /** @param {HTMLElement} box Its size must not depend on what is in it. */
  constructor(box) {
    this.board.element.setAttribute("role", "group");
    this.board.element.setAttribute("aria-label", gettext("Board"));
    this.#secondBoard.element.setAttribute("role", "group");
    this.#secondBoard.element.setAttribute("aria-label", gettext("Second board"));
    this.board.element.dataset.run = ordinal(1);
    this.#secondBoard.element.dataset.run = ordinal(2);
    const slots = element("div", "board-slots", ...Array.from({ length: 5 }, () => element("span", "")));
    const boards = [this.board.element, this.#secondBoard.element];
    const middle = element("div", "tabletop-middle", this.pots.above, slots, ...boards, this.pots.below);
    this.element = element("div", "tabletop", element("div", "tabletop-cloth"), middle, this.#seatList);
    box.prepend(this.element);
    this.#fitInto(box);
    new ResizeObserver(() => this.#fitInto(box)).observe(box);
  }

  /** @param {View} given */
  render(given) {
    this.#view = given;
    // Once everyone who played the last hand has left, its board and button go too.
    const deserted = given.hand?.finished && !given.seats.some((seat) => seat.in_hand);
    const view = deserted ? { ...given, hand: null } : given;
    const concealed = setting("hide_cards") && !this.peeking;
    if (this.seats.length !== view.table.size) {
      this.seats = Array.from({ length: view.table.size }, (_, index) => new SeatView(index + 1));
      this.#seatList.replaceChildren(...this.seats.map((seat) => seat.element));
    }
    const { hand } = view;
    const second = hand?.boards?.[1];
    // While the second board is being dealt, the cards that lost the first may yet win.
    const winning = hand?.finished || !second ? winningCards(hand) : new Set();
    this.#placeSeats();
    for (const seat of this.seats) seat.render(view, winning, concealed);
    this.board.render(hand?.board ?? [], winningCards(hand, 0));
    this.#secondBoard.render(second ?? [], winningCards(hand, 1));
    this.#secondBoard.element.hidden = !second;
    this.element.classList.toggle("runs-twice", Boolean(second));
    this.pots.render(view);
  }

  /** @param {boolean} on */
  peek(on) {
    if (on === this.peeking) return;
    this.peeking = on;
    if (this.#view) this.render(this.#view);
  }

  /** @param {number} now The server's time. */
  tick(now) {
    const hand = this.#view?.hand;
    for (const seat of this.seats) seat.countDown(seat.number === hand?.to_act ? timeToAct(hand, now) : null);
  }

  /** @param {HTMLElement} box */
  #fitInto(box) {
    if (!box.clientWidth || !box.clientHeight) return;
    const { shape, em, width, height, spare } = fit(box.clientWidth, box.clientHeight);
    this.#shape = shape;
    this.element.dataset.shape = shape;
    Object.assign(this.element.style, { width: `${width}px`, height: `${height}px` });
    this.element.style.setProperty("--u", `${em}px`);
    this.element.style.setProperty("--spare", String(spare));
    this.#placeSeats();
  }

  #placeSeats() {
    const size = this.seats.length;
    this.#nearest = this.#view?.you.seat ?? this.#nearest;
    spots(this.#shape, size).forEach((spot, index) => {
      this.seats[(this.#nearest - 1 + index) % size]?.place(spot);
    });
  }
}

/** The table itself, drawn from a view into any box. It knows no socket, so a replayer can use it too. */

import { hidesCards } from "../lib/settings.js";
import { inFocus, isElaborate, runOf, winningCards } from "./awards.js";
import { Board } from "./board.js";
import { Cloth } from "./cloth.js";
import { element, setLengths } from "./dom.js";
import { layOut } from "./layout.js";
import { Pots } from "./pots.js";
import { Ring } from "./ring.js";
import { SeatView } from "./seat.js";

/** @import { Hand, View, Won } from "./types.js" */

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

export class Felt {
  /** @type {SeatView[]} */
  seats = [];
  #boards = [new Board(0), new Board(1)];
  board = this.#boards[0].cards;
  pots = new Pots((won) => this.#pointAt(won));
  /** For an all-in's outs, under the board: two lines of text at most. It takes the side pots' place while it shows. */
  outs = element("div", "felt-outs");
  #cloth = new Cloth();
  /** @type {Won | null} The result whose five cards are being asked for. */
  #pointed = null;
  #seatList = element("ol", "tabletop-seats");
  /** @type {View | null} */
  #view = null;
  #ring = new Ring();
  #room = { width: 0, height: 0 };
  /** What the present layout was worked out from. */
  #laidOut = "";
  /** Cards that a setting hides are being looked at. */
  peeking = false;

  /** @param {HTMLElement} box Its size must not depend on what is in it. */
  constructor(box) {
    const boards = this.#boards.map((board) => board.element);
    this.pots.below.append(this.#cloth.print);
    this.outs.hidden = true;
    this.pots.below.prepend(this.outs);
    this.middle = element("div", "tabletop-middle", this.pots.above, ...boards, this.pots.below);
    this.element = element("div", "tabletop", this.#cloth.element, this.middle, this.#seatList);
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
    if (this.seats.length !== view.table.size) {
      this.seats = Array.from({ length: view.table.size }, (_, index) => new SeatView(index + 1));
      this.#seatList.replaceChildren(...this.seats.map((seat) => seat.element));
    }
    const { hand } = view;
    const holeCards = view.table.hole_cards ?? 2;
    const flags = {
      "is-elaborate": isElaborate(view),
      "has-free-seats": view.game?.cash,
      "has-many-cards": holeCards > 2,
      "has-two-boards": hand?.boards?.[1],
      "runs-twice": hand?.boards?.[1] && !hand.double_board,
    };
    for (const [name, on] of Object.entries(flags)) this.element.classList.toggle(name, Boolean(on));
    this.element.style.setProperty("--hole-cards", String(holeCards));
    this.#cloth.render(view, this.element);
    this.pots.render(view);
    this.#ring.follow(view);
    this.#layOut();
    this.#renderCards(view);
    const button = hand && this.#ring.atOrBefore(hand.button);
    for (const seat of this.seats) {
      seat.element.hidden = !this.#ring.seats.includes(seat.number);
      seat.showButton(seat.number === button, button !== hand?.button);
    }
  }

  /** @param {View} view */
  #renderCards(view) {
    const { hand } = view;
    const elaborate = isElaborate(view);
    const told = elaborate ? inFocus(hand) : (hand?.results ?? []);
    const onBoards = this.#pointed ? [this.#pointed] : told.filter((won) => won.pot === 0);
    // Where side pots have lines of their own, their winners' cards are picked out too.
    const atSeats = elaborate && !this.#pointed ? told : onBoards;
    // While the second board is being dealt, the cards that lost the first may yet win.
    const undecided = hand?.boards?.[1] && !hand.finished && !elaborate;
    const { high, low } = winningCards(undecided ? [] : atSeats);
    const concealed = hidesCards() && !this.peeking;
    for (const seat of this.seats) seat.render(view, high, concealed, low);
    this.#boards.forEach((board, run) => {
      const own = onBoards.filter((won) => runOf(won) === run);
      board.render(hand, winningCards(own), elaborate && high.size + low.size > 0 && !own.length);
    });
  }

  /** @param {Won | null} won */
  #pointAt(won) {
    if (won === this.#pointed) return;
    this.#pointed = won;
    if (this.#view) this.render(this.#view);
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
    this.#room = { width: box.clientWidth, height: box.clientHeight };
    this.#layOut();
  }

  #layOut() {
    const { width, height } = this.#room;
    const { seats, own } = this.#ring;
    const elaborate = this.#view ? isElaborate(this.#view) : false;
    const given = JSON.stringify([width, height, seats, own, elaborate, this.seats.length]);
    if (given === this.#laidOut) return;
    const layout = layOut(width, height, { count: seats.length, own, elaborate });
    if (!layout) return;
    this.#laidOut = given;
    const { em, boards } = layout;
    this.element.dataset.shape = layout.shape;
    this.element.classList.toggle("is-compact", layout.compact);
    setLengths(this.element, em, { u: 1, "felt-width": layout.width, "felt-height": layout.height });
    ["one-board", "two-boards"].forEach((name, index) => {
      const { card, y, words } = boards[index];
      setLengths(this.element, em, { [`${name}-card`]: card, [`${name}-y`]: y, [`${name}-words`]: words });
    });
    // For whatever the page lays over the table, and wants to keep off the board.
    const boardTop = (height / em - layout.height) / 2 + Math.min(boards[0].top, boards[1].top);
    setLengths(this.element.parentElement ?? this.element, em, { "board-top": boardTop });
    layout.places.forEach((place, index) => {
      this.seats[seats[index] - 1]?.place(place, em);
    });
  }
}

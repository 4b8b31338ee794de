/** One place at the table, empty or taken: its player, cards, bet, dealer button and countdown. */

import { drawFace } from "../lib/faces.js";
import { setting } from "../lib/settings.js";
import { gettext, pgettext } from "../lib/words.js";
import { CardRow } from "./card-row.js";
import { element, setText, showText } from "./dom.js";
import { formatAmount, formatBigBlinds } from "./format.js";
import { chipsElement } from "./pots.js";
import { isMissed, tagFor } from "./seat-tag.js";

/** @import { Seat } from "./types.js" */
/** @typedef {import("./types.js").View & {table: {big_blind?: number}}} View */

const HURRY_MS = 8000;

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {boolean} concealed
 * @returns {(string | null)[]} Whatever has not been shown lies face down beside what has.
 */
function cardsFor(seat, { table, you }, concealed) {
  const shown = seat.cards ?? [];
  if (seat.seat === you.seat && you.cards)
    return you.cards.map((card) => (!concealed || shown.includes(card) ? card : null));
  if (!shown.length && (!seat.in_hand || seat.folded)) return [];
  return Array.from({ length: Math.max(table.hole_cards ?? 2, shown.length) }, (_, index) => shown[index] ?? null);
}

/**
 * Those of your own cards that you chose to let the table see. At a showdown that goes without saying.
 * @param {Seat} seat
 * @param {View} view
 */
function shownByChoice(seat, { hand, seats, you }) {
  if (seat.seat !== you.seat || !seat.cards || !hand?.finished) return [];
  const called = !seat.folded && seats.some((other) => other !== seat && other.in_hand && !other.folded);
  return called && seat.cards.length === you.cards?.length ? [] : seat.cards;
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function stackOf({ stack }, { table: { big_blind } }) {
  return setting("big_blinds") && big_blind ? formatBigBlinds(stack, big_blind) : formatAmount(stack);
}

export class SeatView {
  cards = new CardRow("seat-cards");
  #avatar = element("span", "seat-avatar");
  #name = element("bdi", "seat-name");
  #bot = element("span", "seat-bot", gettext("Bot"));
  #stack = element("span", "seat-stack");
  #tag = element("span", "seat-tag");
  #seconds = element("span", "seat-seconds");
  #button = element("span", "seat-button", pgettext("dealer button", "D"));
  #betAmount = element("span", "seat-bet-amount");
  #bet = element("span", "seat-bet", chipsElement(), this.#betAmount);
  #straddle = element("span", "seat-straddle", pgettext("seat's label", "Straddle"));
  plate = element("div", "seat-plate", this.#name, this.#stack);
  /** For this hand's chance of winning an all-in: a text as short as "~43%". */
  chance = element("span", "seat-chance");
  /** Stays in place without a bet, so that chips have somewhere to fly to and from. */
  betSpot = element("div", "seat-bet-spot", this.#bet);

  /** @param {number} number */
  constructor(number) {
    this.number = number;
    this.element = element("li", "seat", this.#avatar, this.cards.element, this.plate, this.#tag);
    this.element.append(this.#bot, this.#straddle, this.#seconds, this.#button, this.chance, this.betSpot);
    this.chance.hidden = true;
    this.element.dataset.seat = String(number);
    this.element.style.setProperty("--hue", String((number * 137 + 60) % 360));
    this.#avatar.setAttribute("aria-hidden", "true");
    this.#seconds.setAttribute("aria-hidden", "true");
    this.#button.setAttribute("role", "img");
    this.#button.setAttribute("aria-label", gettext("Dealer button"));
  }

  /** @param {import("./layout.js").Spot} spot */
  place({ x, y, side }) {
    this.element.style.setProperty("--x", String(x));
    this.element.style.setProperty("--y", String(y));
    this.element.dataset.side = side;
    this.element.classList.toggle("is-far", y < 0.5);
    this.element.classList.toggle("is-beside-you", y === 1 && side !== "bottom");
  }

  /**
   * @param {View} view
   * @param {Set<string>} winning
   * @param {boolean} concealed Your own cards stay face down and unnamed, unless the whole table has seen them.
   * @param {Set<string>} [low] The cards of a winning low.
   */
  render(view, winning, concealed, low) {
    const seat = view.seats.find((each) => each.seat === this.number);
    const cards = seat ? cardsFor(seat, view, concealed) : [];
    const flags = {
      "is-empty": !seat,
      "is-you": view.you.seat === this.number,
      "is-acting": view.hand?.to_act === this.number,
      "is-on-bank": view.hand?.to_act === this.number && view.hand.on_time_bank,
      "is-out": seat && view.hand && (seat.folded || !seat.in_hand),
      "is-offline": seat && isMissed(seat, view),
      "is-winner": seat?.won,
      "has-cards": cards.length,
      "shows-cards": cards.some(Boolean),
    };
    for (const [name, on] of Object.entries(flags)) this.element.classList.toggle(name, Boolean(on));
    const place = { seat: this.number };
    this.element.setAttribute(
      "aria-label",
      seat ? gettext("Seat {seat}", place) : gettext("Seat {seat}, empty", place),
    );
    this.#button.hidden = view.hand?.button !== this.number;
    // A card that is shown after folding lost to nothing, so it does not fade.
    if (seat?.folded && seat.cards) this.cards.render(cards, new Set());
    else this.cards.render(cards, winning, low);
    this.#markShown(cards, seat ? shownByChoice(seat, view) : []);
    const { hand } = view;
    const straddling = hand?.straddle === this.number && hand.street === "preflop" && !hand.finished;
    this.#straddle.hidden = !straddling || !seat?.bet || seat.folded;

    drawFace(this.#avatar, seat);
    setText(this.#name, seat?.name ?? "");
    this.#name.title = seat?.name ?? "";
    this.#bot.hidden = !seat?.bot;
    const allIn = seat?.all_in && !view.hand?.finished;
    setText(this.#stack, allIn ? gettext("All-in") : seat ? stackOf(seat, view) : "");
    this.element.classList.toggle("is-all-in", Boolean(allIn));
    this.element.dataset.stack = seat ? String(seat.stack) : "";

    const [tag, kind] = seat ? tagFor(seat, view, concealed) : ["", ""];
    if (typeof tag === "string") setText(this.#tag, tag);
    else this.#tag.replaceChildren(...tag);
    this.#tag.hidden = !tag.length;
    this.element.classList.toggle("has-two-lines", this.#tag.children.length > 1);
    this.#tag.dataset.kind = kind;

    const chips = seat?.won || seat?.bet || 0;
    this.#bet.hidden = !chips;
    setText(this.#betAmount, chips ? formatAmount(chips, { short: true }) : "");
  }

  /**
   * @param {(string | null)[]} cards
   * @param {string[]} shown
   */
  #markShown(cards, shown) {
    this.element.classList.toggle("has-shown", shown.length > 0);
    [...this.cards.element.children].forEach((holder, index) => {
      const seen = shown.includes(cards[index] ?? "");
      holder.classList.toggle("is-shown", seen);
      if (seen) holder.setAttribute("title", gettext("Everyone can see this card"));
      else holder.removeAttribute("title");
    });
  }

  /** @param {{left: number, share: number} | null} time What remains of this seat's turn. */
  countDown(time) {
    showText(this.#seconds, time && String(Math.ceil(time.left / 1000)));
    this.element.style.setProperty("--time-left", String(time?.share ?? 0));
    this.element.classList.toggle("is-hurried", time !== null && time.left <= HURRY_MS);
  }
}

/** One place at the table, empty or taken: its player, cards, bet, dealer button and countdown. */

import { setting } from "../lib/settings.js";
import { gettext, pgettext } from "../lib/words.js";
import { CardRow } from "./card-row.js";
import { element, setText, showText } from "./dom.js";
import { formatAmount, formatBigBlinds } from "./format.js";
import { handName } from "./hand-names.js";
import { chipsElement } from "./pots.js";

/** @import { Seat } from "./types.js" */
/** @typedef {import("./types.js").View & {table: {big_blind?: number}}} View */

const HURRY_MS = 8000;

/**
 * The one thing most worth saying about a player, and its kind for the style sheet.
 * @param {Seat} seat
 * @param {View} view
 * @param {boolean} concealed
 * @returns {[string, string]}
 */
function tagFor(seat, view, concealed) {
  // "Full house, queens over twos" fits under your own seat, but not under the others.
  const yours = seat.seat === view.you.seat;
  const held = yours && !seat.folded && !concealed ? handName(view.you.made, view.you.best) : null;
  const name = handName(seat.made, seat.hand, { short: !yours }) ?? held;
  if (name) return [name, seat.won ? "won" : "hand"];
  if (seat.won) return [gettext("Winner"), "won"];
  const playing = seat.in_hand && !seat.folded && !view.hand?.finished;
  if (seat.sitting_out && !playing) return [gettext("Sitting out"), "absent"];
  if (seat.away) return [pgettext("player", "Away"), "absent"];
  if (!seat.connected && !seat.bot) return [gettext("Offline"), "offline"];
  if (view.hand?.on_time_bank && view.hand.to_act === seat.seat) return [gettext("Time bank"), "bank"];
  if (seat.waiting && !playing) return [pgettext("player", "Waiting"), "absent"];
  if (seat.folded) return [pgettext("last action", "Fold"), "fold"];
  if (!seat.last_action || view.hand?.to_act === seat.seat || view.hand?.finished) return ["", ""];
  if (seat.last_action !== "raise")
    return [
      seat.last_action === "call" ? pgettext("last action", "Call") : pgettext("last action", "Check"),
      seat.last_action,
    ];
  return [seat.opening ? pgettext("last action", "Bet") : pgettext("last action", "Raise"), "raise"];
}

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {boolean} concealed
 * @returns {(string | null)[]}
 */
function cardsFor(seat, view, concealed) {
  const yours = seat.seat === view.you.seat ? view.you.cards : null;
  const known = seat.cards ?? yours?.map((card) => (concealed ? null : card));
  return known ?? (seat.in_hand && !seat.folded ? [null, null] : []);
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
  #initial = element("span", "");
  #avatar = element("span", "seat-avatar", this.#initial);
  #name = element("bdi", "seat-name");
  #bot = element("span", "seat-bot", gettext("Bot"));
  #stack = element("span", "seat-stack");
  #tag = element("span", "seat-tag");
  #seconds = element("span", "seat-seconds");
  #button = element("span", "seat-button", pgettext("dealer button", "D"));
  #betAmount = element("span", "seat-bet-amount");
  #bet = element("span", "seat-bet", chipsElement(), this.#betAmount);
  plate = element("div", "seat-plate", this.#name, this.#stack);
  /** Stays in place without a bet, so that chips have somewhere to fly to and from. */
  betSpot = element("div", "seat-bet-spot", this.#bet);

  /** @param {number} number */
  constructor(number) {
    this.number = number;
    this.element = element("li", "seat", this.#avatar, this.cards.element, this.plate, this.#tag);
    this.element.append(this.#bot, this.#seconds, this.#button, this.betSpot);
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
  }

  /**
   * @param {View} view
   * @param {Set<string>} winning
   * @param {boolean} concealed Your own cards stay face down and unnamed, unless the whole table has seen them.
   */
  render(view, winning, concealed) {
    const seat = view.seats.find((each) => each.seat === this.number);
    const cards = seat ? cardsFor(seat, view, concealed) : [];
    const flags = {
      "is-empty": !seat,
      "is-you": view.you.seat === this.number,
      "is-acting": view.hand?.to_act === this.number,
      "is-on-bank": view.hand?.to_act === this.number && view.hand.on_time_bank,
      "is-out": seat && view.hand && (seat.folded || !seat.in_hand),
      "is-offline": seat && !seat.connected && !seat.bot,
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
    this.cards.render(cards, winning);

    setText(this.#initial, [...(seat?.name ?? "")][0]?.toUpperCase() ?? "");
    setText(this.#name, seat?.name ?? "");
    this.#name.title = seat?.name ?? "";
    this.#bot.hidden = !seat?.bot;
    const allIn = seat?.all_in && !view.hand?.finished;
    setText(this.#stack, allIn ? gettext("All-in") : seat ? stackOf(seat, view) : "");
    this.element.classList.toggle("is-all-in", Boolean(allIn));
    this.element.dataset.stack = seat ? String(seat.stack) : "";

    const [tag, kind] = seat ? tagFor(seat, view, concealed) : ["", ""];
    showText(this.#tag, tag);
    this.#tag.dataset.kind = kind;

    const chips = seat?.won || seat?.bet || 0;
    this.#bet.hidden = !chips;
    setText(this.#betAmount, chips ? formatAmount(chips, { short: true }) : "");
  }

  /** @param {{left: number, share: number} | null} time What remains of this seat's turn. */
  countDown(time) {
    showText(this.#seconds, time && String(Math.ceil(time.left / 1000)));
    this.element.style.setProperty("--time-left", String(time?.share ?? 0));
    this.element.classList.toggle("is-hurried", time !== null && time.left <= HURRY_MS);
  }
}

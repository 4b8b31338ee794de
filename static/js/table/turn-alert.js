/**
 * Calls you to this table when your turn or your time bank starts, or you are offered or asked something. It uses no
 * timer, as a hidden tab's run late.
 */

import { cardName } from "../lib/cards.js";
import { hidesCards } from "../lib/settings.js";
import { gettext, listed } from "../lib/words.js";
import { Attention, OCCASIONS } from "./attention.js";
import { part } from "./dom.js";
import { formatAmount } from "./format.js";
import { offerIn } from "./offer.js";

/** @import { State } from "./types.js" */

/**
 * What a sighted player takes in at a glance. Cards hidden from the room are not read out to it.
 * @param {State} state
 */
function glance({ hand, seats, you }) {
  const pot = seats.reduce((sum, seat) => sum + seat.bet, hand?.pot ?? 0);
  const sentences = [gettext("The pot is {amount}.", { amount: formatAmount(pot) })];
  if (you.cards && !hidesCards()) {
    sentences.push(gettext("You hold {cards}.", { cards: listed(you.cards.map(cardName)) }));
  }
  return sentences.join(" ");
}

/**
 * @param {State} state
 * @returns {keyof typeof OCCASIONS | null}
 */
export function occasionIn(state) {
  const { game, hand, you } = state;
  if (offerIn(state)) return hand?.on_time_bank ? "time_bank" : "turn";
  if (you.seat && hand?.asking?.includes(you.seat)) return "run_twice";
  if (game.mix?.chooser?.ends_at && game.mix.chooser.seat === you.seat) return "choice";
  if (you.cash?.seat_held) return "seat";
  return you.cash?.may_rebuy || you.tournament?.offer ? "rebuy" : null;
}

export class TurnAlert {
  #spoken;
  #attention = new Attention();
  #key = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#spoken = part(root, "turn", HTMLElement);
  }

  /** @param {State} state */
  render(state) {
    const offer = offerIn(state);
    const name = occasionIn(state);
    // A clock that is called on an untimed turn calls you again.
    const key = `${name}:${offer?.hand}:${offer?.turn}:${Boolean(offer && state.table.untimed && state.hand?.deadline)}`;
    if (key === this.#key) return;
    this.#key = key;
    this.#spoken.replaceChildren();
    if (!name) return this.#attention.release();

    const occasion = OCCASIONS[name];
    // The dock's note reads an offer out.
    if (!offer) return this.#attention.ask(occasion, occasion.spoken);
    const price = offer.toCall
      ? gettext("{amount} to call.", { amount: formatAmount(offer.toCall) })
      : gettext("You can check.");
    this.#spoken.append(`${occasion.spoken} ${price} ${glance(state)}`);
    this.#attention.ask(occasion, price);
  }
}

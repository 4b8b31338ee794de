/** Calls you to the table when your turn or your time bank starts. It uses no timer, as a hidden tab's run late. */

import { cardName } from "../lib/cards.js";
import { setting } from "../lib/settings.js";
import { gettext, listed } from "../lib/words.js";
import { chime, soundOnSilent } from "./chime.js";
import { part } from "./dom.js";
import { formatAmount } from "./format.js";
import { offerIn } from "./offer.js";

/** @import { State } from "./types.js" */

const TURN = { title: gettext("Your turn"), spoken: gettext("Your turn."), pitches: [660, 880], buzz: [150] };
const TIME_BANK = {
  title: gettext("Time bank"),
  spoken: gettext("Time bank."),
  pitches: [880, 880, 880],
  buzz: [100, 80, 100, 80, 100],
};

/**
 * What a sighted player takes in at a glance. Cards hidden from the room are not read out to it.
 * @param {State} state
 */
function glance({ hand, seats, you }) {
  const pot = seats.reduce((sum, seat) => sum + seat.bet, hand?.pot ?? 0);
  const sentences = [gettext("The pot is {amount}.", { amount: formatAmount(pot) })];
  if (you.cards && !setting("hide_cards")) {
    sentences.push(gettext("You hold {cards}.", { cards: listed(you.cards.map(cardName)) }));
  }
  return sentences.join(" ");
}

export class TurnAlert {
  #spoken;
  #title = document.title;
  #occasion = "";
  /** @type {Notification | null} */
  #notification = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#spoken = part(root, "turn", HTMLElement);
    soundOnSilent(setting("sound"));
    document.addEventListener("settings:change", () => soundOnSilent(setting("sound")));
  }

  /** @param {State} state */
  render(state) {
    const offer = offerIn(state);
    const { title, spoken, pitches, buzz } = state.hand?.on_time_bank ? TIME_BANK : TURN;
    const occasion = offer ? `${offer.hand}:${offer.turn}:${Boolean(state.hand?.on_time_bank)}` : "";
    if (occasion === this.#occasion) return;
    this.#occasion = occasion;
    this.#notification?.close();
    document.title = offer ? `${title} · ${this.#title}` : this.#title;
    this.#spoken.replaceChildren();
    if (!offer) return;

    const price = offer.toCall
      ? gettext("{amount} to call.", { amount: formatAmount(offer.toCall) })
      : gettext("You can check.");
    this.#spoken.append(`${spoken} ${price} ${glance(state)}`);
    if (setting("sound")) chime(pitches);
    // Asking before the first tap is an error in Chrome.
    if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(buzz);
    if (setting("notify") && (document.hidden || !document.hasFocus())) this.#notify(title, price);
  }

  /**
   * @param {string} title
   * @param {string} body A locked screen shows it to anyone, so it names no card.
   */
  #notify(title, body) {
    if (window.Notification?.permission !== "granted") return;
    try {
      this.#notification = new Notification(`${title} · ${this.#title}`, { body });
      this.#notification.onclick = () => window.focus();
    } catch {
      // Phones allow notifications only from a service worker.
    }
  }
}

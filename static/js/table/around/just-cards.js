/**
 * For a room with the table on a shared screen: your cards, face down until pressed, in the place of the felt. The
 * dock stays as it is, so every question still reaches you. Without a seat there is nothing to hold, so the felt stays.
 */

import { cardName } from "../../lib/cards.js";
import { clock } from "../../lib/format.js";
import { choose, setting } from "../../lib/settings.js";
import { gettext, listed } from "../../lib/words.js";
import { CardRow } from "../card-row.js";
import { part, setText, showText } from "../dom.js";
import { timeToAct } from "../felt.js";
import { formatAmount, formatBigBlinds } from "../format.js";
import { handName } from "../hand-names.js";
import { offerIn } from "../offer.js";
import { waitingFor } from "../status.js";
import { holdToLook } from "./peek.js";

/** @import { Seat, State } from "../types.js" */

// In cards' widths, with the gap beside and under each.
const ACROSS = 1.08;
const DOWN = 1.48;
const WIDEST_PX = 220;

/**
 * @param {State} state
 * @param {Seat} mine
 */
function headline(state, mine) {
  if (offerIn(state)) return gettext("Your turn");
  if (state.hand?.finished && mine.won) return gettext("You win {amount}", { amount: formatAmount(mine.won) });
  return waitingFor(state);
}

/**
 * @param {State} state
 * @param {Seat} mine
 */
function stackOf({ hand, table }, { stack, all_in }) {
  if (all_in && !hand?.finished) return gettext("All-in");
  return setting("big_blinds") ? formatBigBlinds(stack, table.big_blind) : formatAmount(stack);
}

/**
 * @param {State} state
 * @param {Seat} mine
 */
function priceOf({ you }, { bet, stack }) {
  const price = Math.min((you.options?.call_to ?? you.call_to ?? 0) - bet, stack);
  return price > 0 ? formatAmount(price) : "–";
}

export class JustCards {
  #page;
  #cards = new CardRow("just-row");
  #button = holdToLook("just-look", (on) => this.#look(on));
  #looking = false;
  /** @type {State | null} */
  #state = null;

  /**
   * @param {HTMLElement} page
   * @param {(text: string) => void} say
   */
  constructor(page, say) {
    this.#page = page;
    this.#part("room").append(this.#cards.element);
    this.#part("hand").append(this.#button);
    new ResizeObserver(() => this.#fit()).observe(this.#part("room"));
    const menuItem = this.#part("switch");
    menuItem.addEventListener("click", () => {
      choose("just_cards", !setting("just_cards"));
      const menu = menuItem.closest("details");
      menu?.removeAttribute("open");
      menu?.querySelector("summary")?.focus();
      if (setting("just_cards") && this.#part("view").hidden)
        say(gettext("You will see just your cards once you have a seat."));
    });
    this.#part("leave").addEventListener("click", () => choose("just_cards", false));
  }

  /** @param {State} state */
  render(state) {
    const { game, hand, seats, you } = state;
    const mine = seats.find(({ seat }) => seat === you.seat);
    const on = Boolean(setting("just_cards") && mine && !game.finished);
    if (!on || hand?.number !== this.#state?.hand?.number) this.#looking = false;
    this.#state = state;
    setText(this.#part("switch"), setting("just_cards") ? gettext("Show the table") : gettext("Just my cards"));
    this.#page.classList.toggle("is-just-cards", on);
    const view = this.#part("view");
    view.hidden = !on;
    this.#drawCards(on ? (you.cards ?? []) : [], mine?.cards ?? [], you);
    if (!on || !mine) return;

    view.classList.toggle("is-your-turn", Boolean(offerIn(state)));
    view.classList.toggle("is-folded", mine.folded);
    setText(this.#part("headline"), headline(state, mine));
    setText(this.#part("stack"), stackOf(state, mine));
    setText(this.#part("price"), priceOf(state, mine));
    const pot = seats.reduce((sum, seat) => sum + seat.bet, hand?.pot ?? 0);
    setText(this.#part("pot"), pot ? formatAmount(pot) : "–");
    this.#part("dealer").hidden = !mine.in_hand || hand?.button !== mine.seat;
    this.#part("folded").hidden = !mine.folded || this.#looking;
    this.#part("none").hidden = Boolean(you.cards);
  }

  /** @param {number} now The server's time. */
  tick(now) {
    const time = timeToAct(this.#state?.hand, now);
    showText(this.#part("time"), time && clock(time.left));
  }

  /**
   * @param {string[]} cards
   * @param {string[]} shown Those that the whole table has seen.
   * @param {State["you"]} you
   */
  #drawCards(cards, shown, you) {
    const count = this.#cards.element.children.length;
    const faces = cards.map((card) => (this.#looking || shown.includes(card) ? card : null));
    this.#cards.render(faces, new Set());
    if (cards.length !== count) this.#fit();
    this.#button.hidden = !cards.length;
    this.#button.setAttribute("aria-pressed", String(this.#looking));
    const seen = this.#looking && cards.length > 0;
    const names = seen ? [handName(you.made, you.best), handName(you.made_low, you.best_low)] : [];
    setText(this.#part("name"), names.filter(Boolean).join("\n"));
    setText(this.#part("spoken"), seen ? gettext("Your cards: {cards}", { cards: listed(cards.map(cardName)) }) : "");
  }

  /** @param {boolean} on */
  #look(on) {
    if (on === this.#looking) return;
    this.#looking = on;
    if (this.#state) this.render(this.#state);
  }

  /** One row or two, whichever makes the cards larger. */
  #fit() {
    const { clientWidth, clientHeight } = this.#part("room");
    const row = this.#cards.element;
    const [one, two] = [1, 2].map((rows) => {
      const across = Math.ceil(row.children.length / rows);
      return { across, width: Math.min(clientWidth / across / ACROSS, clientHeight / rows / DOWN, WIDEST_PX) };
    });
    const { across, width } = row.children.length > 2 && two.width > one.width ? two : one;
    row.style.setProperty("--card-width", `${Math.floor(width)}px`);
    row.style.setProperty("--across", String(across));
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#page, `just-${name}`, HTMLElement);
  }
}

/** Showing your cards and hunting the rabbit: a row in the dock, and a tap on your own cards on the felt. */

import { cardElement, cardName } from "../../lib/cards.js";
import { hidesCards } from "../../lib/settings.js";
import { gettext, pgettext } from "../../lib/words.js";
import { button } from "../buttons.js";
import { element, part, setText } from "../dom.js";
import { requestToShow, ritualsIn } from "./offer.js";

/** @import { Rituals } from "./offer.js" */

const OWN_CARDS = ".seat.is-you .card[data-rank]";

/** @param {HTMLElement} card */
const codeOf = ({ dataset }) => `${dataset.rank}${dataset.suit}`;

/** @param {Rituals} rituals */
function allLabel({ over, cards, bounty }) {
  if (bounty) return gettext("Show for the bounty");
  if (!over) return gettext("Show at the end");
  return cards.length === 2 ? gettext("Show both") : gettext("Show all");
}

export class Showing {
  #row;
  #stage;
  #send;
  /** @type {((text: string) => void) | null} Null once it has been used. */
  #hint;
  #all = button("", "show-all", () => this.#show(this.#rituals?.hidden ?? []));
  #cards = element("div", "show-cards");
  #rabbit = button(pgettext("rabbit hunt", "Rabbit"), "hunt", () => this.#hunt());
  #drawn = "";
  /** @type {Rituals | null} */
  #rituals = null;

  /**
   * @param {HTMLElement} page
   * @param {import("../types.js").Send} send
   * @param {(text: string) => void} hint
   */
  constructor(page, send, hint) {
    this.#row = part(page, "rituals", HTMLElement);
    this.#stage = part(page, "stage", HTMLElement);
    this.#send = send;
    this.#hint = hint;
    this.#rabbit.title = gettext("Turn over the cards that would have come");
    this.#row.append(this.#all, this.#cards, this.#rabbit);
    this.#stage.addEventListener("click", ({ target, detail }) => {
      const card = target instanceof Element && target.closest(OWN_CARDS);
      if (card instanceof HTMLElement && detail < 2) this.#show([codeOf(card)]);
    });
  }

  /** @param {import("../types.js").State} state It comes here after the felt. */
  render(state) {
    const rituals = ritualsIn(state);
    this.#rituals = rituals;
    for (const card of this.#stage.querySelectorAll(OWN_CARDS)) {
      const code = codeOf(/** @type {HTMLElement} */ (card));
      card.classList.toggle("may-show", Boolean(rituals?.hidden.includes(code)));
      card.parentElement?.classList.toggle("will-show", Boolean(rituals?.chosen.includes(code)));
      card.parentElement?.setAttribute("data-will-show", pgettext("cards", "Show"));
    }
    this.#row.hidden = !rituals?.inDock;
    if (rituals?.inDock) this.#drawRow(rituals);
    else if (rituals && !hidesCards()) {
      this.#hint?.(gettext("Tap one of your cards to show it when the hand is over."));
      this.#hint = null;
    }
  }

  /** @param {Rituals} rituals */
  #drawRow(rituals) {
    const { over, cards, hidden, chosen, rabbit, bounty } = rituals;
    this.#all.hidden = !cards.length;
    this.#all.classList.toggle("primary", bounty);
    setText(this.#all, allLabel(rituals));
    if (over) this.#all.removeAttribute("aria-pressed");
    else this.#all.setAttribute("aria-pressed", String(chosen.length === cards.length));
    this.#rabbit.disabled = !rabbit; // It keeps its room, unseen.

    const covered = hidesCards();
    if (this.#drawn !== `${cards}${covered}`) this.#cards.replaceChildren(...cards.map(this.#cardButton, this));
    this.#drawn = `${cards}${covered}`;
    this.#cards.querySelectorAll("button").forEach((each, place) => {
      each.disabled = !hidden.includes(cards[place]);
      each.setAttribute("aria-pressed", String(each.disabled || chosen.includes(cards[place])));
    });
  }

  /**
   * Cards that are hidden from the room are hidden here too, and go by their place.
   * @param {string} card
   * @param {number} place
   */
  #cardButton(card, place) {
    const covered = hidesCards();
    const made = button("", "show-card", () => this.#show([card]));
    made.append(cardElement(covered ? null : card));
    const name = covered
      ? gettext("Show card {number}", { number: place + 1 })
      : gettext("Show {card}", { card: cardName(card) });
    made.setAttribute("aria-label", name);
    return made;
  }

  /** @param {string[]} cards */
  #show(cards) {
    const rituals = this.#rituals;
    if (rituals?.hidden.includes(cards[0])) this.#send(requestToShow(rituals, cards));
  }

  #hunt() {
    if (this.#rituals) this.#send({ type: "rabbit", hand: this.#rituals.hand });
  }
}

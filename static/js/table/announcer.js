/** Things that come and go: notices, refusals, the connection's state, and what a screen reader is told. */

import { cardName } from "../lib/cards.js";
import { hidesCards } from "../lib/settings.js";
import { gettext, listed } from "../lib/words.js";
import { element, part, setText } from "./dom.js";
import { worded } from "./statements.js";

/** @import { State } from "./types.js" */

const TOAST_MS = 5000;
const ON_ARRIVAL = 2; // Notices. More would cover the seats.
const SPOKEN_KEPT = 12;
/** @type {Partial<Record<import("./connection.js").Link, string>>} */
const ENDINGS = {
  "signed-out": gettext("You have been signed out."),
  removed: gettext("You have been removed from the club."),
};

/** @param {import("./types.js").Notice} notice */
const textOf = (notice) => worded(notice, notice.text);

export class Announcer {
  #root;
  #lastNotice = -1;
  #deal = "";
  #toastTimer = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {State} state */
  render(state) {
    const fresh = state.notices.filter((notice) => notice.id > this.#lastNotice);
    const recent = state.catch_up ? fresh.filter(({ at }) => state.now - at < TOAST_MS).slice(-ON_ARRIVAL) : fresh;
    if (recent.length) this.notice(recent.map(textOf).join(" "));
    if (fresh.length) {
      this.#lastNotice = Math.max(...fresh.map((notice) => notice.id));
      this.#part("notices").replaceChildren(...state.notices.slice(-3).map((each) => element("li", "", textOf(each))));
    }

    const mine = state.seats.find((seat) => seat.seat === state.you.seat);
    const isPlaying = state.hand && !state.hand.finished && mine?.in_hand && !mine.folded;
    this.#part("unseen").hidden = !isPlaying || Boolean(state.you.cards);

    const deal = state.you.cards ? `${state.hand?.number}:${state.you.cards}` : "";
    if (state.you.cards && deal !== this.#deal && !hidesCards()) {
      this.speak([element("li", "", gettext("Your cards: {cards}", { cards: listed(state.you.cards.map(cardName)) }))]);
    }
    this.#deal = deal;
  }

  /** @param {HTMLElement[]} lines New lines of the log. */
  speak(lines) {
    const region = this.#part("spoken");
    region.append(...lines.map((line) => line.cloneNode(true)));
    while (region.children.length > Math.max(SPOKEN_KEPT, lines.length)) region.firstElementChild?.remove();
  }

  /** @param {string} text */
  notice(text) {
    this.#toast(text, "notice");
  }

  /** @param {string} message */
  refusal(message) {
    this.#toast(message, "refusal");
  }

  /** @param {import("./connection.js").Link} link */
  link(link) {
    this.#root.dataset.link = link;
    this.#part("link").hidden = link === "live";
    // A refused handshake looks like any other failure, and only loading the page again can tell them apart.
    this.#part("reload").hidden = link === "reconnecting";
    this.#root.querySelector('[data-part="moved"]')?.toggleAttribute("hidden", link !== "lost");
    setText(this.#part("link-text"), ENDINGS[link] ?? gettext("Reconnecting…"));
  }

  /**
   * @param {string} text
   * @param {"notice" | "refusal"} kind
   */
  #toast(text, kind) {
    const region = this.#part("toast");
    region.replaceChildren(element("p", `table-toast is-${kind}`, text));
    clearTimeout(this.#toastTimer);
    this.#toastTimer = window.setTimeout(() => region.replaceChildren(), TOAST_MS);
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, name, HTMLElement);
  }
}

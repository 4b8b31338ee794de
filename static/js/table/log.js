/** The log of this hand and the last, and its latest lines under the table. */

import { disciplineName } from "../lib/variants.js";
import { gettext } from "../lib/words.js";
import { isElaborate, paysTwoBoards, potCount } from "./awards.js";
import { namesItsGame } from "./cloth.js";
import { describe } from "./commentary.js";
import { element } from "./dom.js";

/** @import { Hand, HandEvent, State } from "./types.js" */

const HANDS_KEPT = 2;
const RECENT_LINES = 4;
const NEAR_END_PX = 40;

/**
 * @param {HandEvent} event
 * @param {(Node | string)[]} line
 */
function lineElement({ type }, line) {
  const item = element("li", "log-line", ...line);
  item.dataset.kind = type;
  return item;
}

export class Log {
  #root;
  #recent;
  #lines = element("ol", "log-lines");
  /** @type {number | null} */
  #number = null;

  /**
   * @param {HTMLElement} root Scrolls.
   * @param {HTMLElement} recent Holds the newest line first, and shows as many as fit.
   */
  constructor(root, recent) {
    this.#root = root;
    this.#recent = recent;
  }

  /**
   * @param {State} state
   * @param {HandEvent[]} events
   * @returns {HTMLElement[]} The new lines.
   */
  add(state, events) {
    const { hand, seats, catch_up } = state;
    if (!hand) return [];
    const root = this.#root;
    const following = root.scrollHeight - root.scrollTop - root.clientHeight < NEAR_END_PX;
    if (hand.number !== this.#number) this.#begin(hand, namesItsGame(state) ? disciplineName(state.table) : null);
    else if (catch_up) this.#lines.replaceChildren();
    const boards = { twice: paysTwoBoards(hand), double: hand.double_board };
    const table = { seats, pots: potCount(hand), elaborate: isElaborate(state), ...boards };
    const lines = events.flatMap((event) => describe(event, table).map((line) => lineElement(event, line)));
    this.#lines.append(...lines);
    const latest = [...this.#lines.children].slice(-RECENT_LINES).reverse();
    this.#recent.replaceChildren(...latest.map((line) => line.cloneNode(true)));
    if (following) this.scrollToEnd();
    return lines;
  }

  scrollToEnd() {
    this.#root.scrollTop = this.#root.scrollHeight;
  }

  /**
   * @param {Hand} hand
   * @param {string | null} game
   */
  #begin({ number, bomb_pot }, game) {
    this.#number = number;
    this.#lines = element("ol", "log-lines");
    const values = { number: String(number) };
    const title = bomb_pot ? gettext("Hand {number} · bomb pot", values) : gettext("Hand {number}", values);
    const heading = element("h3", "log-hand", title, ...(game ? [" ", element("span", "log-game", game)] : []));
    this.#root.append(element("section", "", heading, this.#lines));
    while (this.#root.children.length > HANDS_KEPT) this.#root.firstElementChild?.remove();
  }
}

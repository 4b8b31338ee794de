/** Each hand's chance at an all-in. The server sends every street's at once, and each waits here for its scene. */

import { gettext, listed, pgettext } from "../lib/words.js";
import { runOf } from "./awards.js";
import { element } from "./dom.js";
import { drawOuts, outsInWords } from "./outs.js";
import { nameAt } from "./results.js";

/** @import { View } from "./types.js" */
/** @typedef {{run: number, wins: string[], splits: string[]}} Outs */
/** @typedef {{seat: number, pot: number, share: number, outs: Outs[]}} Chance */
/** @typedef {{dealt: number, run: number, hands: Chance[]}} Stage */

/** Long enough for a flop to turn over. */
const TURNING_MS = 500;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} share Only what is certain reads as 0% or 100%. */
function percent(share) {
  const number = Math.round(100 * share);
  if (number === 0 && share > 0) return gettext("<1%");
  // Translators: a percentage.
  return number === 100 && share < 1 ? gettext(">99%") : gettext("{number}%", { number });
}

/**
 * @param {Stage} stage
 * @param {View} view
 */
function inWords({ hands }, view) {
  const each = hands.map(({ seat, pot, share }) => {
    const values = { name: nameAt(view, seat), chance: percent(share), pot };
    return pot ? gettext("{name} {chance} for side pot {pot}", values) : gettext("{name} {chance}", values);
  });
  return [gettext("Chances: {hands}", { hands: listed(each) }), ...outsInWords(hands, view)];
}

export class Chances {
  #felt;
  #speak;
  /** @type {{hand: number, stages: Stage[]} | null} */
  #counted = null;
  /** @type {View | null} */
  #view = null;
  /** The hand and the street that the felt has come to. */
  #moment = "";
  /** The last of those that was spoken. */
  #spoken = "";
  /** Runs while that street's cards turn over. The figures from before them stay until then. */
  #turning = 0;

  /**
   * @param {import("./felt.js").Felt} felt
   * @param {(lines: HTMLElement[]) => void} [speak] For screen readers, once a street.
   */
  constructor(felt, speak) {
    this.#felt = felt;
    this.#speak = speak;
  }

  /** @param {{type: string} & Record<string, any>} frame Of any type. */
  receive({ type, hand, stages }) {
    if (type !== "chances") return;
    this.#counted = { hand, stages };
    if (!this.#turning) this.#draw();
  }

  /** @param {View} view The scene that the felt has just drawn. */
  render(view) {
    this.#view = view;
    // A screen may move on to another table, whose hands have the same numbers.
    if (view.hand?.number !== this.#counted?.hand || !view.seats.some((seat) => seat.cards)) this.#counted = null;
    const moment = `${view.hand?.number}:${this.#dealt()}`;
    if (moment !== this.#moment) {
      this.#moment = moment;
      clearTimeout(this.#turning);
      const turned = () => {
        this.#turning = 0;
        this.#draw();
      };
      this.#turning = window.setTimeout(turned, reducedMotion.matches ? 0 : TURNING_MS);
    }
    if (!this.#turning || !this.#stage()) this.#draw();
  }

  #dealt() {
    const hand = this.#view?.hand;
    return new Set(hand?.boards?.flat() ?? hand?.board).size;
  }

  /** None once its board's winners are being told. */
  #stage() {
    const hand = this.#view?.hand;
    if (!hand || hand.finished || hand.number !== this.#counted?.hand) return undefined;
    const stage = this.#counted.stages.find(({ dealt }) => dealt === this.#dealt());
    return hand.results.some((won) => runOf(won) === stage?.run) ? undefined : stage;
  }

  #draw() {
    const view = this.#view;
    if (!view) return;
    const stage = this.#stage();
    const hands = stage?.hands ?? [];
    const best = Math.max(...hands.map(({ pot, share }) => (pot ? 0 : share)));
    for (const { number, chance: box } of this.#felt.seats) {
      const chance = hands.find(({ seat }) => seat === number);
      box.hidden = !chance;
      if (!chance) continue;
      const side = chance.pot ? [element("small", "", pgettext("side pot", "Side")), " "] : [];
      box.replaceChildren(...side, percent(chance.share));
      box.title = gettext("The chance of winning. A split counts as its share.");
      box.classList.toggle("is-ahead", !chance.pot && chance.share === best);
      box.classList.toggle("is-beaten", !chance.share);
    }
    drawOuts(this.#felt.outs, hands, view);
    if (!stage || this.#spoken === this.#moment) return;
    this.#spoken = this.#moment;
    this.#speak?.(inWords(stage, view).map((line) => element("li", "", line)));
  }
}

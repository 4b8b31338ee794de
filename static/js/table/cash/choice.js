/** Dealer's choice: the chooser's list of games. It stays folded during a hand, and opens when the table waits. */

import { clock } from "../../lib/format.js";
import { settle, survey } from "../../lib/settling.js";
import { disciplineName } from "../../lib/variants.js";
import { gettext } from "../../lib/words.js";
import { button, drawList } from "../buttons.js";
import { part, setText, showText } from "../dom.js";

/** @import { Send, State } from "../types.js" */
/** @typedef {{variant: string, limit: string}} Game */

/** @param {Game} game */
const codeOf = ({ variant, limit }) => `${variant}/${limit}`;

export class Choice {
  #page;
  #send;
  #games;
  /** @type {number | null} */
  #endsAt = null;
  #yourTurn = false;

  /**
   * @param {HTMLElement} page
   * @param {Send} send
   */
  constructor(page, send) {
    this.#page = page;
    this.#send = send;
    this.#games = part(page, "choice-games", HTMLFieldSetElement);
    this.#part("stage").append(this.#part("choice"));
    this.#part("choice-toggle").addEventListener("click", () => this.#unfold(Boolean(this.#games.hidden)));
  }

  /** @param {State} state */
  render({ game: { mix }, you }) {
    const chooser = mix?.chooser?.seat === you.seat ? mix?.chooser : null;
    const waitBegins = Boolean(chooser?.ends_at) && this.#endsAt === null;
    const turnBegins = Boolean(you.options) && !this.#yourTurn;
    this.#endsAt = chooser?.ends_at ?? null;
    this.#yourTurn = Boolean(you.options);
    this.#part("choice").hidden = !chooser;
    setText(this.#part("choice-spoken"), chooser && !mix?.next ? gettext("Choose the next game") : "");
    if (!chooser || turnBegins || waitBegins) this.#unfold(waitBegins);
    if (!mix || !chooser) return;

    const picked = mix.next && codeOf(mix.next);
    this.#part("choice").classList.toggle("is-picked", Boolean(picked));
    setText(this.#part("choice-title"), picked ? gettext("Change my pick") : gettext("Choose the next game"));
    const items = mix.games.map((game) => ({ game, round: chooser.round, picked: codeOf(game) === picked }));
    drawList(this.#games, items, (item) => this.#draw(item));
  }

  /** @param {number} now The server's time. */
  tick(now) {
    showText(this.#part("choice-countdown"), this.#endsAt === null ? null : clock(this.#endsAt - now));
  }

  /** @param {{game: Game, round: number, picked: boolean}} item */
  #draw({ game, round, picked }) {
    const made = button(disciplineName(game), picked ? "primary" : "", () => this.#pick(game, round));
    made.dataset.game = codeOf(game);
    made.setAttribute("aria-pressed", String(picked));
    return made;
  }

  /**
   * @param {Game} game
   * @param {number} round
   */
  async #pick(game, round) {
    this.#games.disabled = true;
    const refusal = await this.#send({ type: "choose_game", round, ...game });
    this.#games.disabled = false;
    if (!refusal) this.#unfold(false);
  }

  /** @param {boolean} open */
  #unfold(open) {
    if (open !== Boolean(this.#games.hidden)) return;
    const underFingers = survey();
    this.#games.hidden = !open;
    this.#part("choice").classList.toggle("is-open", open);
    this.#part("choice-toggle").setAttribute("aria-expanded", String(open));
    settle(underFingers);
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#page, name, HTMLElement);
  }
}

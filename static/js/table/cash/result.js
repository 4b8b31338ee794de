/** Your one number: in the header as the game goes on, and in the dock when it is over. */

import { gettext } from "../../lib/words.js";
import { part, setText } from "../dom.js";
import { formatSigned } from "../format.js";
import { mySeat } from "./standing.js";

export class Result {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {import("../types.js").State} state */
  render(state) {
    const { game, hand, you } = state;
    const seat = game.finished ? undefined : mySeat(state);
    // Chips in a pot that you may still win are not lost, so the number stands until the hand is decided.
    const undecided = seat?.in_hand && !seat.folded && !hand?.finished;
    const chips = (undecided ? you.starting_stack : seat?.stack) ?? 0;
    const net = you.cash?.buy_ins ? formatSigned(you.cash.net + chips) : null;
    this.#part("net-box").hidden = !net;
    setText(this.#part("net"), net ?? "");

    this.#part("ending").hidden = !game.finished;
    this.#part("ending-detail").hidden = !net;
    setText(this.#part("ending-title"), net ?? gettext("The game is over"));
    setText(this.#part("ending-link"), game.currency ? gettext("Settle up") : gettext("See the sheet"));
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, name, HTMLElement);
  }
}

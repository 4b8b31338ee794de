/** The dock between your turns: draws the prompt and the offer to post, and sends what you pick. */

import { ask } from "../../lib/forms.js";
import { gettext } from "../../lib/words.js";
import { part, setText } from "../dom.js";
import { formatAmount } from "../format.js";
import { PromptBox } from "../prompt-box.js";
import { promptFor } from "./prompt.js";
import { isPlaying, mySeat } from "./standing.js";

/** @import { State } from "../types.js" */

export class Controls {
  #root;
  #send;
  #buyIn;
  #prompt;
  /** @type {State | null} */
  #state = null;
  #post;
  /** The server has yet to answer a change of that box. */
  #changing = false;

  /**
   * @param {HTMLFieldSetElement} root
   * @param {import("../types.js").Send} send
   * @param {(seat: number | null) => void} buyIn
   */
  constructor(root, send, buyIn) {
    this.#root = root;
    this.#send = send;
    this.#buyIn = buyIn;
    this.#prompt = new PromptBox(root, "cash", (choice) => this.#choose(choice));
    this.#post = part(root, "prefer-post", HTMLInputElement);
    this.#post.addEventListener("change", () => this.#preferToPost());
  }

  /** @param {State} state */
  render(state) {
    const { cash } = state.game;
    if (!cash) return;
    this.#state = state;
    this.#prompt.show(state, promptFor(state, cash));

    const mine = state.you.cash;
    const seat = mySeat(state);
    const staying = Boolean(seat && !mine?.leaving && (seat.stack || isPlaying(state)));
    const owing = staying && Boolean(mine?.owes);
    const amount = formatAmount(mine?.owes ?? 0);
    setText(this.#part("post-label"), gettext("Post {amount} rather than wait for the big blind", { amount }));
    this.#root.classList.toggle("has-choices", owing);
    this.#root.classList.toggle("is-held", ["holding", "faulted"].includes(state.table.status));
    this.#post.parentElement?.toggleAttribute("hidden", !owing);
    if (!this.#changing) this.#post.checked = Boolean(mine?.post);
  }

  /** @param {number} now The server's time. */
  tick(now) {
    this.#prompt.tick(now);
  }

  /** @param {import("../prompt-box.js").Choice} choice One without a request opens the buy-in dialog. */
  async #choose({ request, seat }) {
    if (!request) this.#buyIn(seat ?? null);
    else if (request.type !== "leave" || (await this.#meansToLeave())) this.#send(request);
  }

  async #meansToLeave() {
    if (!this.#state || !isPlaying(this.#state)) return true;
    const question = mySeat(this.#state)?.all_in
      ? gettext("Leave the table? Your all-in stays live, and you are cashed out when the hand is over.")
      : gettext("Leave the table? Your hand is folded in turn, and you are cashed out when the hand is over.");
    return ask(question, gettext("Leave the table"));
  }

  async #preferToPost() {
    this.#changing = true;
    const refusal = await this.#send({ type: "prefer", post: this.#post.checked });
    this.#changing = false;
    if (refusal) this.#post.checked = Boolean(this.#state?.you.cash?.post);
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, name, HTMLElement);
  }
}

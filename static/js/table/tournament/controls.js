/** The dock between your turns in a tournament: draws the prompt, and sends what you pick. */

import { ask } from "../../lib/forms.js";
import { PromptBox } from "../prompt-box.js";
import { promptFor } from "./prompt.js";

export class Controls {
  #root;
  #box;
  #pages;

  /**
   * @param {HTMLFieldSetElement} root
   * @param {import("../types.js").Send} send
   */
  constructor(root, send) {
    this.#root = root;
    this.#box = new PromptBox(root, "tournament", async (choice) => {
      const { label, request, question } = /** @type {import("./prompt.js").Choice} */ (choice);
      if (request && (!question || (await ask(question, label)))) send(request);
    });
    this.#pages = { deal: root.dataset.dealUrl ?? "", lobby: root.dataset.lobbyUrl ?? "" };
  }

  /** @param {import("../types.js").State} state */
  render(state) {
    const { tournament } = state.game;
    this.#root.classList.toggle("has-add-on", Boolean(state.you.tournament?.add_on));
    this.#root.classList.toggle("is-held", state.table.status === "holding");
    if (tournament) this.#box.show(state, promptFor(state, tournament, this.#pages));
  }

  /** @param {number} now The server's time. */
  tick(now) {
    this.#box.tick(now);
  }
}

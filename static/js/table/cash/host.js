/** An organizer's controls at the table: buy-ins to approve, pausing, bomb pots, removing a player and the end. */

import { ask } from "../../lib/forms.js";
import { gettext, ngettext, pgettext } from "../../lib/words.js";
import { button, drawList } from "../buttons.js";
import { element, part, setText, showText } from "../dom.js";
import { formatAmount } from "../format.js";

/** @import { Request, State } from "../types.js" */
/** @typedef {{label: string, style?: string, request: Request, question?: string}} Order */

/**
 * @param {import("./types.js").CashGame} cash
 * @returns {Order[]}
 */
function ordersFor({ paused, ending, bomb_next, options }) {
  if (ending) return [];
  const pause = {
    label: paused ? gettext("Resume") : gettext("Pause after this hand"),
    request: { type: "pause", on: !paused },
  };
  const bomb = {
    label: bomb_next ? gettext("Call off the bomb pot") : gettext("Bomb pot next hand"),
    request: { type: "bomb_pot", on: !bomb_next },
  };
  const end = {
    label: gettext("End the game"),
    style: "danger",
    request: { type: "end" },
    question: gettext("End the game after this hand? Everyone is cashed out."),
  };
  return [pause, ...(options.bomb_pots ? [bomb] : []), end];
}

/**
 * @param {string} name
 * @param {string} detail
 */
function who(name, detail) {
  return element("span", "host-who", element("bdi", "truncate", name), element("small", "muted", detail));
}

export class Host {
  #root;
  #send;
  #dialog;
  /** @type {State | null} */
  #state = null;

  /**
   * @param {HTMLElement} root
   * @param {import("../types.js").Send} send
   */
  constructor(root, send) {
    this.#root = root;
    this.#send = send;
    this.#dialog = part(root, "host", HTMLDialogElement);
    this.#dialog.addEventListener("close", () => showText(this.#part("problem"), null));
  }

  /** @param {State} state */
  render(state) {
    const { cash, finished } = state.game;
    if (!cash) return;
    const turnBegins = state.you.options && !this.#state?.you.options;
    this.#state = state;
    if (finished || turnBegins) this.#dialog.close();

    const requests = cash.requests ?? [];
    this.#part("button").hidden = finished;
    this.#part("button").classList.toggle("has-requests", requests.length > 0);
    const count = requests.length;
    const host = pgettext("person", "Host");
    setText(this.#part("button"), count ? gettext("Host ({count})", { count }) : host);
    const spoken = count ? ngettext("Host: {count} to approve", "Host: {count} to approve", count) : host;
    this.#part("button").setAttribute("aria-label", spoken);
    this.#part("requests-box").hidden = !requests.length;
    drawList(this.#part("requests"), requests, ({ member, name, amount }) => {
      /** @type {(on: boolean) => Request} */
      const answer = (on) => ({ type: "approve", member, amount, on });
      const decline = button(gettext("Decline"), "quiet", () => this.#order(answer(false)));
      const approve = button(gettext("Approve"), "primary", () => this.#order(answer(true)));
      return element("li", "", who(name, formatAmount(amount)), decline, approve);
    });

    drawList(this.#part("buttons"), ordersFor(cash), ({ label, style = "", request, question }) =>
      button(label, style, async () => {
        if (question && !(await ask(question, label))) return;
        if (await this.#order(request)) this.#dialog.close();
      }),
    );

    const players = state.seats.map(({ seat, name }) => ({ seat, name }));
    this.#part("players-box").hidden = !players.length;
    drawList(this.#part("players"), players, ({ seat, name }) => {
      const remove = button(gettext("Remove"), "quiet danger", () => this.#remove(seat, name));
      return element("li", "", who(name, gettext("Seat {seat}", { seat })), remove);
    });
    const names = cash.waiting.join(", ");
    showText(this.#part("waiting"), names && gettext("Waiting list: {names}", { names }));
  }

  /**
   * @param {number} seat
   * @param {string} name
   */
  async #remove(seat, name) {
    const question = gettext("Remove {name} from the table? They are cashed out once out of the hand.", { name });
    if (!(await ask(question, gettext("Remove")))) return;
    // The seat may have changed hands while the question was open.
    if (!this.#state?.seats.some((each) => each.seat === seat && each.name === name)) return;
    if (await this.#order({ type: "remove", seat, name })) this.#dialog.close();
  }

  /**
   * @param {Request} request
   * @returns {Promise<boolean>} Whether it was done.
   */
  async #order(request) {
    const refusal = await this.#send(request);
    showText(this.#part("problem"), refusal);
    return !refusal;
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, `host-${name}`, HTMLElement);
  }
}

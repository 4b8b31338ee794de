/** An organizer's controls at the table: buy-ins to approve, pausing, bomb pots, bots, removing a player and the end. */

import { ask } from "../../lib/forms.js";
import { gettext, ngettext, pgettext } from "../../lib/words.js";
import { button, drawList, keepPlaces } from "../buttons.js";
import { element, part, setText, showText } from "../dom.js";
import { formatAmount } from "../format.js";

/** @import { Request, State } from "../types.js" */
/** @typedef {{name: string, seat: number}} Player */
/** @typedef {{name: string, member: number, amount: number, buy_ins?: number}} BuyIn */

/**
 * @param {string} name
 * @param {string} detail
 */
function who(name, detail) {
  return element("span", "host-who", element("bdi", "truncate", name), element("small", "muted truncate", detail));
}

export class Host {
  #root;
  #send;
  #dialog;
  /** Only a game for chips has it. */
  #botCount;
  /** @type {State | null} */
  #state = null;
  /** @type {{item: BuyIn | Player, gone: boolean}[]} */
  #rows = [];

  /**
   * @param {HTMLElement} root
   * @param {import("../types.js").Send} send
   */
  constructor(root, send) {
    this.#root = root;
    this.#send = send;
    this.#dialog = part(root, "host", HTMLDialogElement);
    this.#dialog.addEventListener("close", () => {
      showText(this.#part("problem"), null);
      if (this.#state) this.#drawRows(this.#state);
    });
    /** @type {(on: boolean) => Request} */
    const bomb = (on) => ({ type: "bomb_pot", on, hand: this.#state?.hand ? this.#state.hand.number + 1 : null });
    const orders = {
      pause: () => this.#orderAndClose({ type: "pause", on: true }),
      resume: () => this.#orderAndClose({ type: "pause", on: false }),
      bomb: () => this.#orderAndClose(bomb(true)),
      "no-bomb": () => this.#orderAndClose(bomb(false)),
      end: () => this.#end(),
    };
    for (const [name, order] of Object.entries(orders)) this.#part(name).addEventListener("click", order);
    const count = this.#dialog.querySelector("select[name=count]");
    this.#botCount = count instanceof HTMLSelectElement ? count : null;
    this.#botCount?.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#orderAndClose({ type: "set_bots", count: Number(this.#botCount?.value) });
    });
  }

  /** @param {State} state */
  render(state) {
    const { cash, finished } = state.game;
    if (!cash) return;
    const turnBegins = state.you.options && !this.#state?.you.options;
    this.#state = state;
    if (finished || turnBegins) this.#dialog.close();

    const count = cash.requests?.length ?? 0;
    this.#part("button").hidden = finished;
    this.#part("button").classList.toggle("has-requests", count > 0);
    const host = pgettext("person", "Host");
    setText(this.#part("button"), count ? gettext("Host ({count})", { count }) : host);
    const spoken = count ? ngettext("Host: {count} to approve", "Host: {count} to approve", count) : host;
    this.#part("button").setAttribute("aria-label", spoken);

    const { paused, bomb_next: bombNext, ending } = cash;
    const apt = { pause: !paused, resume: paused, bomb: !bombNext, "no-bomb": bombNext, end: true };
    for (const [name, on] of Object.entries(apt)) this.#part(name).toggleAttribute("disabled", Boolean(ending || !on));
    for (const name of ["bomb", "no-bomb"]) this.#part(name).hidden = !cash.options.bomb_pots;
    this.#drawRows(state);
    const bots = state.seats.filter((seat) => seat.bot).length;
    if (this.#botCount && bots && !this.#dialog.open) this.#botCount.value = String(bots);
    const names = cash.waiting.join(", ");
    showText(this.#part("waiting"), names && gettext("Waiting list: {names}", { names }));
  }

  /** @param {State} state */
  #drawRows({ game, seats }) {
    const items = [...(game.cash?.requests ?? []), ...seats.map(({ seat, name }) => ({ seat, name }))];
    this.#rows = keepPlaces(this.#dialog.open ? this.#rows : [], items);
    drawList(this.#part("rows"), this.#rows, ({ item, gone }) =>
      "seat" in item ? this.#player(item, gone) : this.#buyIn(item, gone),
    );
  }

  /**
   * @param {BuyIn} request
   * @param {boolean} gone
   */
  #buyIn({ name, ...asked }, gone) {
    if (gone) return element("li", "", who(name, gettext("No longer waiting for an answer")));
    const decline = button(gettext("Decline"), "quiet", () => this.#order({ type: "approve", ...asked, on: false }));
    const approve = button(gettext("Approve"), "primary", () => this.#order({ type: "approve", ...asked, on: true }));
    return element("li", "", who(name, formatAmount(asked.amount)), decline, approve);
  }

  /**
   * @param {Player} player
   * @param {boolean} gone
   */
  #player({ seat, name }, gone) {
    if (gone) return element("li", "", who(name, gettext("Has left the table")));
    const remove = button(gettext("Remove"), "quiet danger", () => this.#remove(seat, name));
    return element("li", "", who(name, gettext("Seat {seat}", { seat })), remove);
  }

  /**
   * @param {number} seat
   * @param {string} name
   */
  async #remove(seat, name) {
    const question = gettext("Remove {name} from the table? They are cashed out once out of the hand.", { name });
    if (await ask(question, gettext("Remove"))) this.#orderAndClose({ type: "remove", seat, name });
  }

  async #end() {
    const question = gettext("End the game after this hand? Everyone is cashed out.");
    if (await ask(question, gettext("End the game"))) this.#orderAndClose({ type: "end" });
  }

  /** @param {Request} request */
  async #orderAndClose(request) {
    if (await this.#order(request)) this.#dialog.close();
  }

  /**
   * @param {Request} request
   * @returns {Promise<boolean>} Whether it was done.
   */
  async #order(request) {
    const refusal = await this.#send(request);
    showText(this.#part("problem"), refusal);
    if (refusal) this.#part("problem").scrollIntoView({ block: "nearest" });
    return !refusal;
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, `host-${name}`, HTMLElement);
  }
}

/** The host's sheet for seating people as they sit in the room: tap their names, going clockwise. */

import { gettext } from "../../lib/words.js";
import { button, drawList } from "../buttons.js";
import { element, part, showText } from "../dom.js";

/** @import { State } from "../types.js" */

/**
 * Clockwise, as they will sit once any earlier arrangement is taken up.
 * @param {State} state
 */
function playersIn({ seats, table }) {
  const players = seats.map(({ seat, member, name }) => ({ member, name, at: table.next_seats?.[seat] ?? seat }));
  return players.sort((one, other) => one.at - other.at).map(({ member, name }) => ({ member: Number(member), name }));
}

export class Arranging {
  #dialog;
  #send;
  /** @type {{member: number, name: string}[]} */
  #players = [];
  /** @type {number[]} The members that have been tapped. */
  #order = [];
  #yourTurn = false;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {import("../types.js").Send} send
   */
  constructor(dialog, send) {
    this.#dialog = dialog;
    this.#send = send;
    this.#part("save").addEventListener("click", () => this.#save());
    this.#part("again").addEventListener("click", () => this.#pick([]));
  }

  open() {
    showText(this.#part("problem"), null);
    this.#dialog.showModal();
  }

  /** @param {State} state The taps so far outlast a turn that comes between. */
  render(state) {
    const yourTurn = Boolean(state.you.options);
    if (state.game.finished || (yourTurn && !this.#yourTurn && this.#dialog.open)) this.#dialog.close();
    this.#yourTurn = yourTurn;
    this.#players = playersIn(state);
    // By name, so that nothing moves under a finger when the seats do.
    const listed = [...this.#players].sort((a, b) => a.name.localeCompare(b.name) || a.member - b.member);
    drawList(this.#part("names"), listed, ({ member, name }) => this.#button(member, name));
    this.#pick(this.#order.filter((picked) => listed.some(({ member }) => member === picked)));
  }

  /**
   * @param {number} member
   * @param {string} name
   */
  #button(member, name) {
    const made = button("", "arranging-name", () => {
      const others = this.#order.filter((picked) => picked !== member);
      this.#pick(others.length < this.#order.length ? others : [...others, member]);
    });
    made.append(element("b", ""), " ", element("bdi", "", name));
    made.dataset.member = String(member);
    return made;
  }

  /** @param {number[]} order */
  #pick(order) {
    this.#order = order;
    for (const each of this.#part("names").querySelectorAll("button")) {
      const place = order.indexOf(Number(each.dataset.member)) + 1;
      each.setAttribute("aria-pressed", String(place > 0));
      each.children[0].textContent = place ? String(place) : "";
    }
    const name = this.#players.find(({ member }) => member === order[order.length - 1])?.name;
    const done = order.length === this.#players.length;
    const next = name ? gettext("Who is on the left of {name}?", { name }) : gettext("Start with anyone.");
    showText(this.#part("next"), done ? gettext("That is everyone.") : next);
    this.#part("save").toggleAttribute("disabled", !done);
  }

  async #save() {
    const seen = this.#players.map(({ member }) => member);
    const refusal = await this.#send({ type: "arrange", order: this.#order, seen });
    showText(this.#part("problem"), refusal);
    if (refusal) return;
    this.#dialog.close();
    this.#pick([]);
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#dialog, `arranging-${name}`, HTMLElement);
  }
}

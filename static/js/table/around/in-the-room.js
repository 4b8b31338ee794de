/** The part of the host's sheet that is for friends in one room: the seats, the turn timer and calling the clock. */

import { ask } from "../../lib/forms.js";
import { gettext } from "../../lib/words.js";
import { button, drawList } from "../buttons.js";
import { part, showText } from "../dom.js";
import { Arranging } from "./arranging.js";

/** @import { Request, State } from "../types.js" */
/** @typedef {{label: string, request?: Request, question?: string, disabled?: boolean}} Order */

/**
 * @param {State} state
 * @returns {Order}
 */
function callClock({ hand, seats }) {
  const slow = seats.find(({ seat, bot, away }) => seat === hand?.to_act && !bot && !away);
  if (!hand || !slow || hand.deadline || !hand.asked_at) return { label: gettext("Call the clock"), disabled: true };
  const { name } = slow;
  return {
    label: gettext("Call the clock"),
    request: { type: "call_clock", hand: hand.number, turn: hand.turn },
    question: gettext("Give {name} ten seconds to act? After that, nobody waits for them until they are back.", {
      name,
    }),
  };
}

/**
 * @param {State} state
 * @returns {Order[]} The one without a request opens the seats' own sheet.
 */
function ordersFor(state) {
  // Two players always sit opposite each other.
  const arrange = { label: gettext("Arrange seats"), disabled: state.seats.length < 3 };
  return state.table.untimed
    ? [arrange, { label: gettext("Turn timer on"), request: { type: "turn_timer", on: true } }, callClock(state)]
    : [arrange, { label: gettext("Turn timer off"), request: { type: "turn_timer", on: false } }];
}

export class InTheRoom {
  #page;
  #send;
  #arranging;

  /**
   * @param {HTMLElement} page
   * @param {import("../types.js").Send} send
   */
  constructor(page, send) {
    this.#page = page;
    this.#send = send;
    this.#arranging = new Arranging(part(page, "arranging", HTMLDialogElement), send);
  }

  /** @param {State} state */
  render(state) {
    drawList(part(this.#page, "host-room", HTMLElement), ordersFor(state), (order) => this.#button(order));
    this.#arranging.render(state);
    // The lobby sends a host here who has started a tournament paused, to arrange its seats.
    if (location.hash === "#seats") {
      history.replaceState(null, "", location.pathname);
      part(this.#page, "host", HTMLDialogElement).showModal();
      if (state.seats.length > 2) this.#arranging.open();
    }
  }

  /** @param {Order} order */
  #button({ label, request, question, disabled = false }) {
    const made = button(label, "", async () => {
      if (!request) return this.#arranging.open();
      if (question && !(await ask(question, label))) return;
      const refusal = await this.#send(request);
      showText(part(this.#page, "host-problem", HTMLElement), refusal);
      if (!refusal) part(this.#page, "host", HTMLDialogElement).close();
    });
    return Object.assign(made, { disabled });
  }
}

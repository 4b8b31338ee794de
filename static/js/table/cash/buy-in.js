/** The dialog for buying chips: to sit down, to rebuy or to top up. */

import { gettext, pgettext } from "../../lib/words.js";
import { element, part, setText, showText } from "../dom.js";
import { amountKeyboard, formatAmount, parseAmount } from "../format.js";
import { buyInRange, isPlaying, mySeat, seatsOpenToYou } from "./standing.js";

/** @import { State } from "../types.js" */

const USUAL_BIG_BLINDS = 100;

/**
 * @param {State} state
 * @returns {number[]} A few round amounts within the range, the largest being the most.
 */
function quickChoices(state) {
  const { least, most } = buyInRange(state);
  const usual = state.table.big_blind * USUAL_BIG_BLINDS;
  const between = [usual / 2, usual].filter((amount) => amount > least && amount < most);
  return [...new Set([...(least > 1 ? [least] : []), ...between, most])];
}

export class BuyIn {
  #dialog;
  #send;
  #amount;
  #submit;
  /** @type {State | null} */
  #state = null;
  /** @type {number | null} The seat to take, or null to add chips to your own. */
  #seat = null;
  /** As it was on opening, so that one opening buys once. */
  #buyIns = 0;
  /** Your turn closed the dialog, so it opens again on what was typed. */
  #interrupted = false;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {import("../types.js").Send} send
   */
  constructor(dialog, send) {
    this.#dialog = dialog;
    this.#send = send;
    this.#amount = part(dialog, "buy-in-amount", HTMLInputElement);
    this.#submit = part(dialog, "buy-in-submit", HTMLButtonElement);
    this.#amount.addEventListener("focus", () => this.#amount.select());
    this.#amount.addEventListener("input", () => this.#say(null));
    dialog.addEventListener("submit", (submit) => {
      submit.preventDefault();
      this.#buy();
    });
  }

  /** @param {State} state */
  render(state) {
    this.#state = state;
    if (!this.#dialog.open) return;
    const seated = state.you.seat !== null;
    const overtaken = this.#seat === null ? !seated : seated;
    this.#interrupted = Boolean(state.you.options) && !overtaken;
    // The dialog must not hide your turn while its clock runs.
    if (state.game.finished || state.you.options || overtaken) this.#dialog.close();
    else this.#describe(state);
  }

  /** @param {number | null} seat */
  open(seat) {
    const state = this.#state;
    if (!state || this.#dialog.open) return;
    this.#seat = seat;
    this.#buyIns = state.you.cash?.buy_ins ?? 0;
    const topUp = Boolean(mySeat(state)?.stack) || isPlaying(state);
    const verb = seat ? gettext("Buy in") : topUp ? gettext("Top up") : pgettext("button", "Rebuy");
    setText(this.#part("title"), seat ? gettext("Take seat {seat}", { seat }) : verb);
    setText(this.#submit, verb);
    this.#part("choices").replaceChildren(...quickChoices(state).map((amount) => this.#choice(amount)));
    this.#amount.setAttribute("inputmode", amountKeyboard());
    const { least, most } = buyInRange(state);
    const usual = Math.min(most, Math.max(least, state.table.big_blind * USUAL_BIG_BLINDS));
    if (!this.#interrupted) this.#choose(usual);
    this.#interrupted = false;
    this.#describe(state);
    this.#dialog.showModal();
  }

  /** @param {State} state */
  #describe(state) {
    const { least, most } = buyInRange(state);
    const limits = { least: formatAmount(least), most: formatAmount(most) };
    const range = least > 1 ? gettext("From {least} to {most}.", limits) : gettext("Up to {most}.", limits);
    const sentences = [most < least ? gettext("You have the most that this table allows.") : range];
    if (state.game.cash?.options.approval) sentences.push(gettext("The host approves buy-ins."));
    if (isPlaying(state)) sentences.push(gettext("The chips are added after this hand."));
    setText(this.#part("help"), sentences.join(" "));
  }

  async #buy() {
    const state = this.#state;
    if (!state || this.#submit.disabled) return;
    const { amount, problem } = parseAmount(this.#amount.value);
    if (amount === null) return this.#say(problem);
    const { least, most } = buyInRange(state);
    if (amount < least) return this.#say(gettext("The least is {amount}.", { amount: formatAmount(least) }));
    if (amount > most) return this.#say(gettext("The most is {amount}.", { amount: formatAmount(Math.max(0, most)) }));

    this.#submit.disabled = true;
    const refusal = await this.#send(
      this.#seat ? { type: "sit", seat: this.#seat, amount } : { type: "add_chips", amount, buy_ins: this.#buyIns },
    );
    this.#submit.disabled = false;
    if (!refusal) return this.#dialog.close();
    this.#say(refusal);
    this.#offerAnotherSeat();
  }

  /** Whoever was beaten to a seat can try the next one without typing again. */
  #offerAnotherSeat() {
    const open = this.#state ? seatsOpenToYou(this.#state) : [];
    const [other] = open;
    if (!this.#seat || !other || open.includes(this.#seat)) return;
    this.#seat = other;
    setText(this.#part("title"), gettext("Take seat {seat} instead", { seat: other }));
  }

  /** @param {number} amount */
  #choice(amount) {
    const button = element("button", "sizer-preset", formatAmount(amount));
    button.type = "button";
    button.addEventListener("click", () => this.#choose(amount));
    return button;
  }

  /** @param {number} amount */
  #choose(amount) {
    this.#amount.value = formatAmount(amount, { bare: true });
    this.#say(null);
  }

  /** @param {string | null} problem */
  #say(problem) {
    showText(this.#part("problem"), problem);
    this.#amount.setAttribute("aria-invalid", String(Boolean(problem)));
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#dialog, `buy-in-${name}`, HTMLElement);
  }
}

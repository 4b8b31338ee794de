/** Your turn: offers what the server offers, and makes it hard to do something that you did not mean. */

import { compose, fill, gettext, pgettext } from "../lib/words.js";
import { element, part, setText } from "./dom.js";
import { formatAmount } from "./format.js";
import { offerIn, SETTLE_MS } from "./offer.js";
import { listenForShortcuts } from "./shortcuts.js";
import { Sizer } from "./sizer.js";

/** @import { Offer } from "./offer.js" */
/** @import { Action, Command, State } from "./types.js" */
/** @typedef {{action: Action, to?: number}} Choice */

/**
 * @param {HTMLButtonElement} button
 * @param {string} pattern Its {amount} gets a line to itself.
 * @param {number} [chips]
 */
function label(button, pattern, chips = 0) {
  const amount = formatAmount(chips);
  if (button.firstElementChild && button.textContent === fill(pattern, { amount })) return;
  const pieces = compose(pattern, { amount: element("span", "act-amount", amount) }).filter(Boolean);
  button.replaceChildren(
    ...pieces.map((each) => (typeof each === "string" ? element("span", "act-verb", each) : each)),
  );
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function overlap(one, other) {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export class ActionBar {
  #form;
  #dock;
  #buttons;
  #fold;
  #call;
  #raise;
  #pot;
  #question;
  #confirm;
  #sizer;
  #send;
  /** @type {Offer | null} */
  #offer = null;
  /** @type {Choice | null} What the question on show would do. */
  #asking = null;
  /** @type {string | null} The turn that a tap has been sent for. */
  #answered = null;
  /** @type {string | null} The last turn offered, which a hold interrupts but does not end. */
  #turn = null;
  #pressing = false;
  /** A press that began before this turn's buttons appeared does not count. */
  #pressedEarlier = false;
  #settledAt = 0;
  #live = false;

  /**
   * @param {HTMLFormElement} form
   * @param {(command: Command) => void} send
   */
  constructor(form, send) {
    this.#form = form;
    this.#dock = form.parentElement ?? form;
    this.#dock.tabIndex = -1;
    this.#send = send;
    this.#buttons = part(form, "buttons", HTMLFieldSetElement);
    this.#fold = part(form, "fold", HTMLButtonElement);
    this.#call = part(form, "call", HTMLButtonElement);
    this.#raise = part(form, "raise", HTMLButtonElement);
    this.#pot = part(form, "bet-pot", HTMLButtonElement);
    this.#question = part(form, "question", HTMLElement);
    this.#confirm = part(form, "confirm", HTMLButtonElement);
    this.#sizer = new Sizer(part(form, "sizer", HTMLFieldSetElement), () => this.#ask(null));

    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      addEventListener(type, () => this.#notePress(type === "pointerdown"), { capture: true });
    }
    form.addEventListener("click", (click) => this.#screen(click), { capture: true });
    form.addEventListener("keydown", (key) => key.key === "Escape" && this.#ask(null));
    form.addEventListener("submit", (submit) => {
      submit.preventDefault();
      this.#raiseTo(this.#sizer.amount);
    });
    this.#fold.addEventListener("click", () => this.#onFold());
    this.#call.addEventListener("click", () => this.#onCall());
    this.#pot.addEventListener("click", () => this.#raiseTo(this.#offer?.raise?.max ?? null));
    part(form, "cancel", HTMLButtonElement).addEventListener("click", () => this.#ask(null));
    this.#confirm.addEventListener("click", () => this.#asking && this.#act(this.#asking));
    listenForShortcuts(form);
  }

  /** @param {State} state It comes here before the rest of the dock has made way. */
  render(state) {
    const appearing = !this.#offer;
    const focused = document.activeElement;
    const offer = offerIn(state);
    const turn = offer && `${offer.hand}:${offer.turn}`;
    const isNew = turn !== null && turn !== this.#turn;
    if (this.#offer && (isNew || !offer) && this.#answered !== this.#turn) this.#unsettle();
    this.#offer = offer;
    part(this.#form, "time-bank", HTMLElement).hidden = !state.hand?.on_time_bank;
    this.#form.classList.toggle("is-on-time-bank", Boolean(state.hand?.on_time_bank));
    if (offer && isNew) {
      this.#turn = turn;
      this.#pressedEarlier = this.#pressing;
      this.#sizer.reset(offer.raise);
    }
    if (isNew || !offer) this.#asking = null;
    this.#draw();
    if (offer && appearing && this.#coversAControl()) {
      this.#unsettle();
      this.#draw();
    }
    // Focus goes to the bar and never to a button, so a key aimed at something else does nothing.
    const free = focused === document.body || this.#dock.contains(focused);
    if (offer && (isNew || appearing) && free) this.#form.focus({ preventScroll: true });
    else if (!offer && this.#form.contains(focused)) this.#dock.focus({ preventScroll: true });
  }

  /** @param {boolean} live The buttons wait while the connection is down. */
  setLive(live) {
    this.#live = live;
    this.#draw();
  }

  /** The server refused the tap, so the turn is still open. */
  reopen() {
    this.#answered = null;
    this.#draw();
  }

  /** Whether the buttons have appeared over something that a finger may be on its way to. */
  #coversAControl() {
    const controls = [...this.#dock.querySelectorAll("button, a, label")];
    return controls.some((control) => !this.#form.contains(control) && overlap(control, this.#buttons));
  }

  /** @param {boolean} down */
  #notePress(down) {
    this.#pressing = down;
    if (down) this.#pressedEarlier = false;
  }

  /** @param {MouseEvent} click */
  #screen(click) {
    if (!this.#pressedEarlier || !click.detail) return; // A click made by a key has no detail.
    click.preventDefault();
    click.stopPropagation();
  }

  #unsettle() {
    this.#settledAt = performance.now() + SETTLE_MS;
  }

  #onFold() {
    if (this.#offer?.toCall) this.#act({ action: "fold" });
    else this.#ask({ action: "fold" }, gettext("You can check for free. Fold anyway?"), gettext("Yes, fold"));
  }

  #onCall() {
    if (!this.#offer) return;
    const { toCall, callIsAllIn } = this.#offer;
    const question = gettext("Call with your last {amount}?", { amount: formatAmount(toCall) });
    if (callIsAllIn) this.#ask({ action: "call" }, question, gettext("Yes, all-in"));
    else this.#act({ action: toCall ? "call" : "check" });
  }

  /** @param {number | null} to */
  #raiseTo(to) {
    if (to === null) return;
    const question = gettext("Go all-in for {amount}?", { amount: formatAmount(to) });
    if (to !== this.#offer?.raise?.allIn) this.#act({ action: "raise", to });
    else this.#ask({ action: "raise", to }, question, gettext("Yes, all-in"));
  }

  /**
   * The question covers the sizer, not the buttons, so that a double tap cannot answer it.
   * @param {Choice | null} choice
   */
  #ask(choice, question = "", answer = "") {
    const hadFocus = this.#question.contains(document.activeElement);
    this.#asking = choice;
    setText(part(this.#form, "question-text", HTMLElement), question);
    setText(this.#confirm, answer);
    this.#draw();
    if (choice) this.#question.focus();
    else if (hadFocus) this.#form.focus();
  }

  /** @param {Choice} choice */
  #act(choice) {
    if (!this.#offer || this.#buttons.disabled) return;
    // A button that is disabled drops the focus.
    if (this.#form.contains(document.activeElement)) this.#form.focus({ preventScroll: true });
    this.#answered = this.#turn;
    this.#asking = null;
    this.#unsettle();
    this.#send({ hand: this.#offer.hand, turn: this.#offer.turn, ...choice });
    this.#draw();
  }

  #draw() {
    const offer = this.#offer;
    this.#form.hidden = !offer;
    if (!offer) return;
    const unsettledFor = this.#settledAt - performance.now();
    if (unsettledFor > 0) setTimeout(() => this.#draw(), unsettledFor);
    this.#buttons.disabled = !this.#live || this.#answered === this.#turn || unsettledFor > 0;
    this.#confirm.disabled = this.#buttons.disabled;
    this.#question.hidden = !this.#asking;
    part(this.#form, "sizer", HTMLFieldSetElement).disabled = Boolean(this.#asking);
    this.#form.dataset.turn = this.#turn ?? "";

    this.#call.dataset.action = offer.toCall ? "call" : "check";
    // Two keys, so that a press meant as a check cannot call.
    this.#call.setAttribute("aria-keyshortcuts", offer.toCall ? "C" : "K");
    const call = offer.callIsAllIn ? gettext("Call all-in {amount}") : gettext("Call {amount}");
    if (offer.toCall) label(this.#call, call, offer.toCall);
    else label(this.#call, pgettext("poker action", "Check"));

    const to = this.#sizer.amount;
    this.#raise.hidden = !offer.raise;
    this.#raise.disabled = to === null;
    this.#buttons.classList.toggle("is-pot-limit", offer.potLimit);
    this.#pot.hidden = !offer.raise || !offer.potLimit;
    if (!offer.raise) return;
    const { opens, min, max, allIn } = offer.raise;
    label(this.#pot, max === allIn ? gettext("All-in {amount}") : pgettext("size of a bet", "Pot {amount}"), max);
    const raise = opens ? gettext("Bet {amount}") : gettext("Raise to {amount}");
    if (to !== null) label(this.#raise, to === allIn ? gettext("All-in {amount}") : raise, to);
    else if ((this.#sizer.typed ?? 0) > max) label(this.#raise, gettext("At most {amount}"), max);
    else label(this.#raise, gettext("At least {amount}"), min);
  }
}

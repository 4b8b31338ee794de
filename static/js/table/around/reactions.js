/** The six reactions, one tap away: in the chat beside a large table, and otherwise in a strip at the felt's edge. */

import { settle, survey } from "../../lib/settling.js";
import { part } from "../dom.js";
import { occasionIn } from "../turn-alert.js";
import { shared } from "./free-spot.js";

const MARGIN_PX = 4;
/** Buttons that are there all night and press for nothing, such as Sit out and Propose a deal. */
const ROUTINE = ".prompt.has-buttons:not(.is-full) .prompt-buttons";
const PRESSING = '.primary, [aria-pressed="true"]';

export class Reactions {
  #page;
  #strip;
  #buttons;
  #chat;
  #awaited = false;
  /** The routine buttons have been asked for. They stay until your next turn, or until they have been used. */
  #wantsOptions = false;

  /**
   * @param {HTMLElement} page
   * @param {import("./chat.js").Chat} chat
   * @param {import("../types.js").Send} send
   * @param {(refusal: string) => void} refuse
   */
  constructor(page, chat, send, refuse) {
    this.#page = page;
    this.#chat = chat;
    this.#strip = part(part(page, "stage", HTMLElement), "reactions", HTMLElement);
    const options = part(this.#strip, "options", HTMLButtonElement);
    options.addEventListener("click", () => {
      this.#wantsOptions = true;
      this.#makeWay();
      const first = page.querySelector(`${ROUTINE} .button`);
      if (first instanceof HTMLElement) first.focus();
    });
    this.#buttons = [...page.querySelectorAll("button")].filter((button) => button.matches(".reactions [value]"));
    for (const button of this.#buttons) {
      button.addEventListener("click", async () => {
        if (page.dataset.link !== "live") return; // It would be sent once its moment had passed.
        const refusal = chat.silenced ?? (await send({ type: "react", reaction: button.value }));
        if (refusal) refuse(refusal);
      });
    }
    const watcher = new ResizeObserver(() => this.#makeWay());
    for (const name of ["page", "drawer"]) watcher.observe(part(document, name, HTMLElement));
  }

  /** @param {import("../types.js").State} state */
  render(state) {
    this.#awaited = occasionIn(state) !== null;
    for (const button of this.#buttons) button.setAttribute("aria-disabled", String(this.#chat.silenced !== null));
    queueMicrotask(() => this.#makeWay()); // By then the whole dock is drawn.
  }

  /**
   * On the smallest phones the strip borrows the dock's middle row: while that is free, or the chat is open. Routine
   * buttons wait behind Options.
   */
  #makeWay() {
    const chatting = this.#page.classList.contains("shows-log") && !this.#awaited;
    const row = this.#page.querySelector(ROUTINE);
    const routine = row !== null && !row.querySelector(PRESSING) && !this.#awaited;
    this.#wantsOptions &&= routine;
    const underFingers = survey();
    const before = this.#page.className + this.#strip.className;
    this.#page.classList.toggle("tucks-buttons", routine && !this.#wantsOptions && !chatting);
    this.#strip.classList.toggle("makes-way", !chatting && this.#coversAnything());
    if (before !== this.#page.className + this.#strip.className) settle(underFingers);
  }

  #coversAnything() {
    const { left, top, right, bottom } = this.#strip.getBoundingClientRect();
    const box = { left, top: top + MARGIN_PX, right, bottom: bottom - MARGIN_PX };
    return [
      ...this.#page.querySelectorAll(".turn, .outcome-podium, .outcome p, .dock :is(button, a, label, h2, p > span)"),
    ].some((each) => shared(box, each.getBoundingClientRect()) > 0 && getComputedStyle(each).visibility === "visible");
  }
}

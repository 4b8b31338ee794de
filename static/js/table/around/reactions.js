/** The six reactions, one tap away: in the chat beside a large table, and otherwise in a strip at the felt's edge. */

import { settle, survey } from "../../lib/settling.js";
import { part } from "../dom.js";
import { occasionIn } from "../turn-alert.js";
import { shared } from "./free-spot.js";

const MARGIN_PX = 4;

export class Reactions {
  #page;
  #strip;
  #buttons;
  #chat;
  #awaited = false;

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
    this.#buttons = [...page.querySelectorAll("button")].filter((button) => button.closest(".reactions"));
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

  /** On the smallest phones the strip borrows the dock's middle row: while that is free, or the chat is open. */
  #makeWay() {
    const { left, top, right, bottom } = this.#strip.getBoundingClientRect();
    const box = { left, top: top + MARGIN_PX, right, bottom: bottom - MARGIN_PX };
    /** @param {string} selector */
    const covers = (selector) =>
      [...this.#page.querySelectorAll(selector)].some((each) => shared(box, each.getBoundingClientRect()) > 0);
    const chatting = this.#page.classList.contains("shows-log") && !this.#awaited;
    const inTheWay = !chatting && covers(".turn, .dock :is(button, a, label, h2, p > span)");
    if (inTheWay === this.#strip.classList.contains("makes-way")) return;
    const underFingers = survey();
    this.#strip.classList.toggle("makes-way", inTheWay);
    settle(underFingers);
  }
}

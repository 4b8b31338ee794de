/** The drawer that holds the chat and the log. A large screen shows both beside the table; a phone has a tab each. */

import { gettext } from "../../lib/words.js";
import { OCCASIONS } from "../attention.js";
import { part, showText } from "../dom.js";
import { occasionIn } from "../turn-alert.js";
import { clamp } from "./free-spot.js";

const GAP_PX = 3;
const TABS_AND_ENTRY_PX = 92;

export class Drawer {
  #page;
  #button;
  #chat;
  #turn;
  #felt;
  /** How far down the chat may reach. It only shrinks while it is open, so that its box holds still under a finger. */
  #room = Infinity;

  /**
   * @param {HTMLElement} page
   * @param {import("../felt.js").Felt} felt
   */
  constructor(page, felt) {
    this.#page = page;
    this.#felt = felt;
    this.#turn = part(page, "drawer-turn", HTMLButtonElement);
    this.#turn.addEventListener("click", () => this.close());
    this.#button = part(page, "log-button", HTMLButtonElement);
    this.#chat = part(page, "chat-lines", HTMLElement);
    const drawer = part(page, "drawer", HTMLElement);
    const tabs = [...drawer.querySelectorAll("[data-tab]")];
    for (const tab of tabs) {
      tab.addEventListener("click", () => {
        drawer.dataset.shows = tab.getAttribute("data-tab") ?? "";
        for (const each of tabs) each.setAttribute("aria-pressed", String(each === tab));
        part(page, "log", HTMLElement).scrollTo(0, Number.MAX_SAFE_INTEGER);
      });
    }
    drawer.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    part(page, "stage", HTMLElement).addEventListener("click", ({ target }) => {
      if (target instanceof Element && !target.closest("button, a")) this.close();
    });
    // The chat has a size only while it is in sight, however it came to be.
    new ResizeObserver(() => {
      if (!this.#chat.clientHeight) return;
      this.#setUnread(false);
      this.#chat.scrollTop = this.#chat.scrollHeight;
    }).observe(this.#chat);
    const refit = () => {
      this.#room = Infinity;
      this.#fit();
    };
    this.#button.addEventListener("click", refit);
    new ResizeObserver(() => requestAnimationFrame(refit)).observe(part(page, "stage", HTMLElement));
    window.visualViewport?.addEventListener("resize", refit);
  }

  /**
   * A phone's keyboard hides the dock, so the drawer itself says that you are awaited. It never puts the keyboard away
   * unasked, which would leave Fold under a typing finger.
   * @param {import("../types.js").State} state
   */
  render(state) {
    const occasion = occasionIn(state);
    showText(this.#turn, occasion && OCCASIONS[occasion].title);
    this.#fit();
  }

  /** The chat hangs from the top, and ends above the pot. The felt rises if a keyboard would hide the board. */
  #fit() {
    const { element, middle } = this.#felt;
    element.style.removeProperty("translate");
    if (!this.#isOpen()) return;
    const boxes = [middle, ...middle.querySelectorAll(":scope > *, .tabletop-above > *, .pot")]
      .map((each) => each.getBoundingClientRect())
      .filter(({ height }) => height);
    this.#room = Math.min(this.#room, ...boxes.map(({ top }) => top - GAP_PX));
    const sight = window.visualViewport;
    const foot = Math.max(...boxes.map(({ bottom }) => bottom + GAP_PX));
    const lift = sight?.scale === 1 ? clamp(0, foot - sight.height, this.#room - TABS_AND_ENTRY_PX) : 0;
    if (lift) element.style.setProperty("translate", `0 ${-lift}px`);
    this.#page.style.setProperty("--chat-room", boxes.length ? `${this.#room - lift}px` : "");
  }

  /** Beside a large table it is no drawer, and has no button. */
  #isOpen() {
    return this.#page.classList.contains("shows-log") && this.#button.offsetWidth > 0;
  }

  close() {
    if (!this.#isOpen()) return;
    this.#button.click();
    this.#button.focus();
  }

  markUnread() {
    this.#setUnread(!this.#chat.clientHeight);
  }

  /** @param {boolean} unread */
  #setUnread(unread) {
    this.#page.classList.toggle("has-unread", unread);
    this.#button.setAttribute("aria-label", unread ? gettext("Chat and log, new messages") : gettext("Chat and log"));
  }
}

/** The drawer that holds the chat and the log. A large screen shows both beside the table; a phone has a tab each. */

import { gettext } from "../../lib/words.js";
import { part } from "../dom.js";

export class Drawer {
  #page;
  #button;
  #chat;

  /** @param {HTMLElement} page */
  constructor(page) {
    this.#page = page;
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
  }

  close() {
    if (!this.#page.classList.contains("shows-log") || !this.#button.offsetWidth) return;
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

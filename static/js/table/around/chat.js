/** The table's chat: its lines, and the box to type in. */

import { gettext, pgettext } from "../../lib/words.js";
import { element, part, showText } from "../dom.js";
import { reactionElement } from "./bubbles.js";

/** @import { ChatLine, ChatState } from "./types.js" */

const LINES_KEPT = 100;
const NEAR_END_PX = 40;

export class Chat {
  #root;
  #send;
  #list;
  #input;
  /** @type {Set<number>} */
  #seen = new Set();
  /** @type {number | null} The last line said before this page opened. */
  #historyEnds = null;
  /** @type {number | undefined} */
  #you;
  /** @type {string | null} Why you may not speak. */
  silenced = null;
  #sending = false;

  /**
   * @param {HTMLElement} root
   * @param {import("../types.js").Send} send
   */
  constructor(root, send) {
    this.#root = root;
    this.#send = send;
    this.#list = part(root, "chat-lines", HTMLElement);
    this.#input = part(root, "chat-text", HTMLInputElement);
    part(root, "chat-form", HTMLFormElement).addEventListener("submit", (submit) => {
      submit.preventDefault();
      this.#say();
    });
    this.#input.addEventListener("input", () => this.#tell(null));
  }

  /** @param {ChatState} state */
  render({ game: { chat }, you }) {
    this.#you = you.member;
    const muted = chat?.muted.some((member) => member === you.member) ? gettext("An organizer has muted you.") : null;
    const silenced =
      chat?.closed && !("organizer" in this.#root.dataset) ? gettext("An organizer has closed the chat.") : muted;
    if (silenced === this.silenced) return;
    this.silenced = silenced;
    this.#tell(null);
    // The box itself stays open, so that a line being typed keeps its caret.
    this.#root.querySelector("form button")?.toggleAttribute("disabled", !!silenced);
  }

  /**
   * @param {ChatLine[]} lines
   * @param {boolean} catchUp
   * @returns {ChatLine[]} Those not seen before.
   */
  add(lines, catchUp) {
    const list = this.#list;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX;
    const fresh = lines.filter(({ id }) => !this.#seen.has(id));
    this.#historyEnds ??= catchUp ? Math.max(0, ...lines.map(({ id }) => id)) : 0;
    for (const line of fresh) {
      this.#seen.add(line.id);
      const said = line.reaction ? reactionElement(line.text) : element("bdi", "", line.text);
      list.append(element("p", "chat-line", element("bdi", "log-who", line.name), " ", said));
      const spoken = pgettext("chat", "{name}: {text}", { name: line.name, text: line.text });
      if (this.isNews(line)) part(document, "chat-spoken", HTMLElement).textContent = spoken;
    }
    while (list.children.length > LINES_KEPT) list.firstElementChild?.remove();
    if (following || fresh.some(({ member }) => member === this.#you)) list.scrollTop = list.scrollHeight;
    return fresh;
  }

  /** @param {ChatLine} line */
  isNews({ id, member, reaction }) {
    return id > (this.#historyEnds ?? 0) && member !== this.#you && !reaction;
  }

  /** The line stays in the box until the server has it, and whatever was typed after it stays for good. */
  async #say() {
    const typed = this.#input.value;
    if (this.#sending || !typed.trim()) return;
    this.#sending = true;
    const refusal = await this.#send({ type: "say", text: typed.trim() });
    this.#sending = false;
    this.#tell(refusal);
    if (refusal === null && this.#input.value.startsWith(typed)) this.#input.setRangeText("", 0, typed.length);
  }

  /** @param {string | null} refusal */
  #tell(refusal) {
    showText(part(this.#root, "chat-problem", HTMLElement), this.silenced ?? refusal);
  }
}

/** The game's announcements, one after another, for as long as they are news. */

import { part, setText } from "../table/dom.js";
import { worded } from "../table/statements.js";

/** @import { Notice } from "../table/types.js" */

const NEWS_FOR_MS = 20_000;
const READ_IN_MS = 4000;

export class News {
  #line;
  /** @type {Notice[]} */
  #notices = [];
  /** @type {Notice | undefined} */
  #shown;
  #since = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#line = part(root, "news", HTMLElement);
  }

  /** @param {import("../table/types.js").State} state */
  render({ notices }) {
    this.#notices = notices;
  }

  /** @param {number} now The server's time. */
  tick(now) {
    if (Math.abs(now - this.#since) < READ_IN_MS) return;
    const fresh = this.#notices.filter(({ at }) => now - at < NEWS_FOR_MS);
    const next = fresh.find(({ id }) => id > (this.#shown?.id ?? 0));
    if (next) [this.#shown, this.#since] = [next, now];
    const notice = fresh.find(({ id }) => id === this.#shown?.id);
    setText(this.#line, notice ? worded(notice, notice.text) : "");
  }
}

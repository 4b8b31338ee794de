/** The game's latest announcements, for as long as they are news. */

import { part, setText } from "../table/dom.js";
import { worded } from "../table/statements.js";

const NEWS_FOR_MS = 15_000;
const AT_A_TIME = 2;

export class News {
  #line;
  /** @type {import("../table/types.js").Notice[]} */
  #notices = [];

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
    const fresh = this.#notices.filter(({ at }) => now - at < NEWS_FOR_MS).slice(-AT_A_TIME);
    setText(this.#line, fresh.map((notice) => worded(notice, notice.text)).join("\n"));
  }
}

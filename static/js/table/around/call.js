/** The link to the group's call, wherever the page has a place for it. */

import { part, setText } from "../dom.js";

export class Call {
  #links;

  /** @param {HTMLElement} page */
  constructor(page) {
    this.#links = [...page.querySelectorAll("a")].filter((link) => link.matches(".call-link"));
  }

  /** @param {import("./types.js").ChatState} state */
  render({ you }) {
    for (const link of this.#links) {
      link.hidden = !you.call_link;
      link.href = you.call_link ?? "";
      setText(part(link, "call-host", HTMLElement), link.hostname.replace(/^www\./, ""));
    }
  }
}

/** An organizer's sheet for muting one speaker, or everyone. */

import { gettext } from "../../lib/words.js";
import { button, drawList } from "../buttons.js";
import { element, part, showText } from "../dom.js";

/**
 * @param {number | null} member Null for everyone.
 * @param {string | undefined} name
 * @param {boolean} muted
 */
function label(member, name, muted) {
  if (member === null) return muted ? gettext("Unmute everyone") : gettext("Mute everyone");
  if (name) return muted ? gettext("Unmute {name}", { name }) : gettext("Mute {name}", { name });
  return muted ? gettext("Unmute someone who spoke earlier") : gettext("Mute someone who spoke earlier");
}

export class Muting {
  #root;
  #send;
  /** @type {Map<number, string>} */
  #speakers = new Map();
  /** @type {import("./types.js").ChatRules} */
  #rules = { closed: false, muted: [] };
  /** @type {number | undefined} */
  #you;

  /**
   * @param {HTMLElement} root
   * @param {import("../types.js").Send} send
   */
  constructor(root, send) {
    this.#root = root;
    this.#send = send;
  }

  /** @param {import("./types.js").ChatState} state */
  render({ game, you }) {
    this.#rules = game.chat ?? this.#rules;
    this.#you = you.member;
    this.#draw();
  }

  /** @param {import("./types.js").ChatLine[]} lines */
  meet(lines) {
    for (const { member, name } of lines) this.#speakers.set(member, name);
    this.#draw();
  }

  #draw() {
    const { closed, muted } = this.#rules;
    const others = [...this.#speakers.keys()].filter((member) => member !== this.#you);
    const people = [...new Set([...others, ...muted])].map((member) => {
      return { member, name: this.#speakers.get(member), on: muted.includes(member) };
    });
    const rows = [{ member: null, name: undefined, on: closed }, ...people];
    drawList(part(this.#root, "muting-buttons", HTMLElement), rows, ({ member, name, on }) => {
      const made = button("", on ? "primary" : "", async () => {
        const request = { type: "mute", member, on: !on };
        showText(part(this.#root, "muting-problem", HTMLElement), await this.#send(request));
      });
      made.append(element("span", "truncate", label(member, name, on)));
      return made;
    });
  }
}

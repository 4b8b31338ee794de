/** What the dock says and offers between your turns: a note, perhaps a countdown, and a row of buttons. */

import { clock } from "../lib/format.js";
import { settle, survey } from "../lib/settling.js";
import { compose, gettext } from "../lib/words.js";
import { button, drawList } from "./buttons.js";
import { element, part, setText, showText } from "./dom.js";
import { advanceIn, offerIn, SETTLE_MS } from "./offer.js";
import { ritualsIn } from "./rituals/offer.js";

/**
 * @typedef {object} Choice A button, or a link if it has an `href`.
 * @property {string} label
 * @property {string} [detail] A second, smaller line.
 * @property {string} [style]
 * @property {import("./types.js").Request} [request]
 * @property {string} [href]
 * @property {boolean} [disabled] It keeps its place, so that no other button takes it.
 * @property {boolean} [pressed] For one that switches something on and off.
 * @property {number} [seat] The seat to buy into.
 * @property {string} [place] Where it stands in the row, if that has fixed places.
 *
 * @typedef {object} Prompt
 * @property {string} note
 * @property {Choice[]} choices
 * @property {number | null | undefined} [until] A countdown to this stands in the note's {time}.
 */

export const MAIN = "primary large";
export const COME_BACK = { label: gettext("I’m back"), style: MAIN, request: { type: "come_back" } };

export class PromptBox {
  #root;
  #kind;
  #choose;
  #yourTurn = false;
  /** @type {"advance" | "rituals" | null} */
  #topRow = null;
  #settling = false;
  #live = true;
  /** @type {number | null} */
  #until = null;

  /**
   * @param {HTMLFieldSetElement} root
   * @param {"cash" | "tournament"} kind The kind of game, which its parts are named after.
   * @param {(choice: Choice) => void} choose
   */
  constructor(root, kind, choose) {
    this.#root = root;
    this.#kind = kind;
    this.#choose = choose;
    document.addEventListener("table:link", (event) => {
      this.#live = /** @type {CustomEvent} */ (event).detail === "live";
      this.#enable();
    });
  }

  /**
   * @param {import("./types.js").State} state
   * @param {Prompt} prompt
   */
  show(state, { note, choices, until }) {
    const yourTurn = Boolean(offerIn(state));
    const topRow = advanceIn(state) ? "advance" : ritualsIn(state)?.inDock ? "rituals" : null;
    const crowded =
      [topRow, this.#topRow].includes("rituals") || this.#part("buttons").children.length + choices.length;
    if (this.#yourTurn && !yourTurn) this.#settle();
    else if (topRow !== this.#topRow && crowded) this.#shift();
    this.#yourTurn = yourTurn;
    this.#topRow = topRow;
    this.#root.closest(".dock-idle")?.classList.toggle("has-top-row", Boolean(topRow));
    this.#until = until ?? null;
    // The countdown lies between two live regions, not in one, or a screen reader would repeat the note every second.
    const [before, , after = ""] = compose(note, { time: "" });
    setText(this.#part("note"), String(before));
    setText(this.#part("note-end"), String(after));
    this.#part("note").parentElement?.classList.toggle("is-blank", !note);
    this.#root.classList.toggle("is-full", Boolean(note && choices.length));
    this.#root.classList.toggle("has-buttons", choices.length > 0);
    const underFingers = survey();
    drawList(this.#part("buttons"), choices, (choice) => this.#draw(choice));
    settle(underFingers);
  }

  /** @param {number} now The server's time. */
  tick(now) {
    showText(this.#part("countdown"), this.#until === null ? null : clock(this.#until - now));
  }

  /** @param {Choice} choice */
  #draw(choice) {
    const { label, detail, href, place } = choice;
    const style = `${choice.style ?? ""} ${place ? `at-${place}` : ""}`;
    if (href) return Object.assign(element("a", `button ${style}`, label), { href });
    const made = button(label, style, () => this.#choose(choice));
    if (choice.pressed !== undefined) made.setAttribute("aria-pressed", String(choice.pressed));
    made.disabled = Boolean(choice.disabled);
    made.classList.toggle("has-detail", Boolean(detail));
    if (detail) made.append(" ", element("small", "", detail));
    return made;
  }

  /** The prompt takes the action bar's place, and a tap just after your turn was aimed at the bar. */
  #settle() {
    this.#settling = true;
    this.#enable();
    setTimeout(() => {
      this.#settling = false;
      this.#enable();
    }, SETTLE_MS);
  }

  /** The actions in advance and the rituals come and go above the buttons, and a finger may be on its way to any. */
  #shift() {
    this.#root.classList.add("is-shifting");
    setTimeout(() => this.#root.classList.remove("is-shifting"), SETTLE_MS);
  }

  #enable() {
    this.#root.disabled = this.#settling || !this.#live;
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, `${this.#kind}-${name}`, HTMLElement);
  }
}

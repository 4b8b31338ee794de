/** Puts a state and a reading of the clock on the page. */

import { clock } from "../lib/format.js";
import { gettext } from "../lib/words.js";
import { part, setText, showText } from "../table/dom.js";
import { fit, turnPage } from "./fitting.js";

export class Screen {
  #board = "";
  #boardSince = 0;
  #shape = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {import("./schedule.js").State} state
   * @param {import("./schedule.js").Reading} reading
   * @param {boolean} offline
   */
  show(state, { level, left, toBreak, running }, offline) {
    const paused = state.status === "running" && !running;
    const mood = paused ? "paused" : level.is_break ? "break" : running && left <= 60_000 ? "ending" : "playing";
    Object.assign(this.root.dataset, { status: state.status, layout: state.layout, mood });
    this.root.classList.toggle("is-colouring-up", Boolean(level.texts.colour_up));
    this.root.classList.toggle("names-game", Boolean(level.texts.game));

    const texts = { ...state.texts, ...level.texts, time: clock(left), break: toBreak === null ? "" : clock(toBreak) };
    for (const [name, text] of Object.entries(texts)) setText(this.part(name), text);
    showText(
      this.part("flag"),
      paused ? gettext("Paused") : state.status === "scheduled" ? gettext("Not started") : "",
    );
    this.part("offline").hidden = !offline;
    this.part("break-fact").hidden = toBreak === null;
    this.part("pool-fact").hidden = !state.texts.pool;
    this.part("progress").style.setProperty("--left", String(Math.min(left / (level.seconds * 1000), 1)));
    this.showBoard(state.board);

    // Every digit is as wide as any other, so a tick of the clock needs no new measuring.
    const words = Object.values(texts).join().replace(/\d/g, "0");
    const shape = [words, state.status, state.layout, innerWidth, innerHeight].join();
    if (shape !== this.#shape) this.all("[data-fit]").forEach(fit);
    this.#shape = shape;
  }

  /** @param {string} html */
  showBoard(html) {
    if (html !== this.#board) {
      this.part("board").innerHTML = html;
      this.#board = html;
      this.#shape = "";
      this.#boardSince = performance.now();
    }
    for (const list of this.all("[data-paged]")) turnPage(list, performance.now() - this.#boardSince);
  }

  /** @param {string} name */
  part(name) {
    return part(this.root, name, HTMLElement);
  }

  /** @param {string} selector */
  all(selector) {
    return [...this.root.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);
  }
}

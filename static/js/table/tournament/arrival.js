/** Tells a player why they were moved here, once. */

import { gettext } from "../../lib/words.js";
import { showText } from "../dom.js";
import { worded } from "../statements.js";

const SHOWN_MS = 15_000;

export class Arrival {
  #line;
  #announce;
  /** @type {string | null} */
  #told = null;
  #timer = 0;

  /**
   * @param {HTMLElement} line In the dock, where it outlasts an announcement that the next notice may replace.
   * @param {(text: string) => void} announce
   */
  constructor(line, announce) {
    this.#line = line;
    this.#announce = announce;
  }

  /** @param {import("../types.js").State} state */
  render({ game, table, you }) {
    const { arrival, arrived } = you.tournament ?? {};
    const reason = worded(arrival, arrived);
    if (!reason || you.seat === null || you.moved_to || game.finished) return;
    const move = JSON.stringify([game.id, table.id, you.seat, arrival ?? arrived]);
    if (move === this.#told) return;
    this.#told = move;
    if (swapRemembered(move) === move) return;
    const where = gettext("You are at table {table}, seat {seat}.", { table: table.number, seat: you.seat });
    const text = `${reason} ${where}`;
    this.#announce(text);
    this.#show(text);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#show(null), SHOWN_MS);
  }

  /** @param {string | null} text */
  #show(text) {
    showText(this.#line, text);
    this.#line.parentElement?.classList.toggle("has-arrival", text !== null);
  }
}

/**
 * @param {string} move
 * @returns {string | null} The last move that this browser told of.
 */
function swapRemembered(move) {
  try {
    const last = localStorage.getItem("last-move");
    localStorage.setItem("last-move", move);
    return last;
  } catch {
    return null; // A browser may refuse storage, and it is better told twice than never.
  }
}

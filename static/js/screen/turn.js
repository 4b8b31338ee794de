/** The line that the whole room reads: whose turn it is, who has won, or why nothing is being played. */

import { drawFace } from "../lib/faces.js";
import { clock } from "../lib/format.js";
import { gettext, listed, ngettext } from "../lib/words.js";
import { part, setText, showText } from "../table/dom.js";
import { timeToAct } from "../table/felt.js";
import { formatAmount } from "../table/format.js";
import { worded } from "../table/statements.js";

/** @import { Hand, Seat, State } from "../table/types.js" */
/** @typedef {{mood: "turn" | "win" | "hold" | "idle", text: string, seat?: Seat}} Line */

const HURRY_MS = 8000;

/**
 * @param {State} state
 * @returns {Line}
 */
function lineFor({ game, hand, seats, table }) {
  const winners = game.finished && game.tournament?.winners;
  if (winners && winners.length > 0) {
    const text = ngettext("{names} wins", "{names} win", winners.length, { names: listed(winners) });
    return { mood: "win", text, seat: winners.length === 1 ? seats.find(({ stack }) => stack) : undefined };
  }
  if (table.status !== "playing" && table.status !== "waiting") {
    return { mood: "hold", text: worded(table.reason, table.message) ?? gettext("The table is paused.") };
  }
  if (!hand) return { mood: "idle", text: gettext("Waiting for the first deal") };
  return hand.finished ? resultOf(seats) : waitingOn(hand, seats);
}

/**
 * @param {Seat[]} seats
 * @returns {Line}
 */
function resultOf(seats) {
  const winners = seats.filter((seat) => seat.won);
  const [seat] = winners;
  if (!seat) return { mood: "idle", text: gettext("Next hand coming up") };
  if (winners.length > 1) {
    const names = listed(winners.map(({ name }) => name));
    return { mood: "win", text: ngettext("{names} wins", "{names} win", winners.length, { names }) };
  }
  return {
    mood: "win",
    seat,
    text: gettext("{name} wins {amount}", { name: seat.name, amount: formatAmount(seat.won) }),
  };
}

/**
 * @param {Hand} hand
 * @param {Seat[]} seats
 * @returns {Line}
 */
function waitingOn(hand, seats) {
  const asked = seats.filter(({ seat }) => hand.asking?.includes(seat)).map(({ name }) => name);
  if (asked.length) return { mood: "turn", text: gettext("{names}: run it twice?", { names: listed(asked) }) };
  const seat = seats.find((each) => each.seat === hand.to_act);
  if (!seat) return { mood: "idle", text: seats.some((each) => each.all_in && each.cards) ? gettext("All-in") : "" };
  const { name } = seat;
  const text = seat.connected ? gettext("{name} to act", { name }) : gettext("{name} to act (offline)", { name });
  return { mood: "turn", seat, text };
}

/** @param {HTMLElement} text It takes the largest of these sizes at which it is not cut. */
function fit(text) {
  for (const size of [1, 0.74, 0.6, 0.48, 0.4]) {
    text.style.setProperty("--fit", String(size));
    if (text.scrollHeight <= text.clientHeight + 1 && text.scrollWidth <= text.clientWidth) return;
  }
}

export class Turn {
  #box;
  #face;
  #text;
  #time;
  /** @type {State | null} */
  #state = null;
  /** The text's room is known only once the time beside it is drawn. */
  #refit = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#box = part(root, "turn", HTMLElement);
    this.#face = part(root, "turn-face", HTMLElement);
    this.#text = part(root, "turn-text", HTMLElement);
    this.#time = part(root, "turn-time", HTMLElement);
    addEventListener("resize", () => fit(this.#text));
  }

  /** @param {State} state */
  render(state) {
    this.#state = state;
    const { mood, text, seat } = lineFor(state);
    this.#box.dataset.mood = text ? mood : "blank";
    setText(this.#text, text);
    this.#face.hidden = !seat;
    if (seat) drawFace(this.#face, seat, { large: true });
    this.#refit = true;
  }

  /** @param {number} now The server's time. */
  tick(now) {
    const { game, hand, table } = this.#state ?? {};
    const time = table?.status === "playing" ? timeToAct(hand, now) : null;
    const breakEnds = table?.status === "holding" && game?.clock?.on_break && game.clock.ends_at;
    showText(this.#time, time ? String(Math.ceil(time.left / 1000)) : breakEnds ? clock(breakEnds - now) : "");
    this.#box.style.setProperty("--time-left", String(time?.share ?? 0));
    this.#box.classList.toggle("is-hurried", time !== null && time.left <= HURRY_MS);
    if (this.#refit) fit(this.#text);
    this.#refit = false;
  }
}

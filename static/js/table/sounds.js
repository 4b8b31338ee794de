/** Decides what the table sounds like, from what it has just shown. */

import { setting } from "../lib/settings.js";
import { after, NOISES } from "./noises.js";
import { isAudible, play } from "./speaker.js";

/** @import { HandEvent, State } from "./types.js" */
/** @typedef {keyof typeof NOISES} Noise */

// A call and the card that it brings come in one state, and are heard one after the other.
const APART_SECONDS = 0.2;

/**
 * @param {HandEvent} event
 * @param {number | null} mine
 * @returns {Noise[]}
 */
function noisesOf(event, mine) {
  if (event.type === "dealt") return ["deal"];
  if (event.type === "acted") return [event.all_in && event.amount ? "all_in" : event.action];
  if (event.type === "board") return [event.cards.length > 1 ? "flop" : "card"];
  if (event.type === "shown" || event.type === "rabbit") return ["card"];
  if (event.type === "bounty") return ["pot"];
  if (event.type !== "won") return [];
  // Whoever has no seat, as a shared screen has none, cheers for any hand that wins a showdown.
  return event.shares.some((share) => (mine ? share.seat === mine : share.made)) ? ["pot", "win"] : ["pot"];
}

/**
 * @param {State} before
 * @param {State} state
 * @returns {Noise[]}
 */
function newsIn({ game: was }, { game }) {
  if (game.finished) return !was.finished && game.tournament?.winners?.length ? ["champion"] : [];
  const [old, now] = [was.clock, game.clock];
  return old && now && (old.level !== now.level || old.on_break !== now.on_break) ? ["level"] : [];
}

/**
 * @param {State | null} before
 * @param {State} state
 */
function passesToAPerson(before, { hand, seats }) {
  const isNew = hand?.number !== before?.hand?.number || hand?.turn !== before?.hand?.turn;
  return isNew && seats.some((seat) => seat.seat === hand?.to_act && !seat.bot && !seat.away);
}

export class Sounds {
  #forTheRoom;
  /** @type {State | null} */
  #before = null;

  /** @param {{forTheRoom?: boolean}} options A shared screen always sounds, and calls each person to their turn. */
  constructor({ forTheRoom = false } = {}) {
    this.#forTheRoom = forTheRoom;
  }

  /**
   * @param {State} state
   * @param {HandEvent[]} events What has just been seen to happen.
   */
  play(state, events) {
    const before = this.#before;
    this.#before = state;
    if (!before || state.catch_up || !(this.#forTheRoom || isAudible())) return;
    const names = new Set(newsIn(before, state));
    if (this.#forTheRoom || (setting("table_sounds") && !document.hidden)) {
      for (const event of events) for (const name of noisesOf(event, state.you.seat)) names.add(name);
    }
    if (this.#forTheRoom && passesToAPerson(before, state)) names.add("turn");
    play([...names].flatMap((name, index) => after(index * APART_SECONDS, NOISES[name]())));
  }
}

/** Words about where things stand: who is being waited for, or why the table holds. */

import { fill, gettext, listed } from "../lib/words.js";
import { part, setText, showText } from "./dom.js";
import { offerIn } from "./offer.js";
import { worded } from "./statements.js";

/** @import { State } from "./types.js" */

/** @type {Record<string, string>} */
const STOPPED = {
  holding: gettext("The table is paused."),
  faulted: gettext("The table has stopped, and the organizer has been told."),
};

// Each for a player who is there, offline, on their time bank, and both.
const WAITING = [
  gettext("Waiting for {name}"),
  gettext("Waiting for {name} (offline)"),
  gettext("Waiting for {name} (time bank)"),
  gettext("Waiting for {name} (offline, time bank)"),
];
const WATCHING = [
  gettext("Watching: {name} to act"),
  gettext("Watching: {name} to act (offline)"),
  gettext("Watching: {name} to act (time bank)"),
  gettext("Watching: {name} to act (offline, time bank)"),
];

/** @param {State} state */
export function waitingFor({ game, hand, seats, table, you }) {
  if (table.status in STOPPED || table.status === "closed") return "";
  if (game.cash && (!hand || hand.finished)) {
    if (game.cash.paused || game.cash.ending) return "";
    const ready = seats.filter((seat) => seat.stack && !seat.sitting_out);
    if (ready.length < 2) return gettext("Waiting for players");
  }
  if (!hand) return gettext("Waiting for the first deal");
  if (hand.finished) return seats.filter((seat) => seat.stack).length > 1 ? gettext("Next hand coming up") : "";
  const asked = seats.filter(({ seat }) => hand.asking?.includes(seat)).map(({ name }) => name);
  if (asked.length) return gettext("Waiting for {names}", { names: listed(asked) });
  const actor = seats.find((seat) => seat.seat === hand.to_act);
  if (!actor || (actor.seat === you.seat && actor.away)) return "";
  if (actor.seat === you.seat && you.advance) return gettext("Playing your choice");
  const why = (!actor.connected && !actor.bot ? 1 : 0) + (hand.on_time_bank ? 2 : 0);
  return fill((you.seat === null ? WATCHING : WAITING)[why], { name: actor.name });
}

export class Status {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {State} state */
  render(state) {
    const { game, table } = state;
    const stopped = game.finished ? undefined : STOPPED[table.status];
    showText(this.#part("hold"), stopped && (worded(table.reason, table.message) ?? stopped));

    this.#part("idle").hidden = Boolean(game.finished || offerIn(state));
    setText(this.#part("waiting"), waitingFor(state));
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, name, HTMLElement);
  }
}

/** What the dock tells a cash player between their turns, and what it offers them. */

import { fill, gettext, ngettext, ordinal, pgettext } from "../../lib/words.js";
import { formatAmount } from "../format.js";
import { COME_BACK } from "../prompt-box.js";
import { buyInRange, isPlaying, mySeat, seatsOpenToYou } from "./standing.js";

/** @import { Prompt } from "../prompt-box.js" */
/** @import { Seat, State } from "../types.js" */
/** @import { CashGame } from "./types.js" */

// Each button has a place of its own, so a second or late tap finds a gap, or a button that asks before it acts.
const LEAVE = { label: pgettext("the table", "Leave"), place: "leave", request: { type: "leave" } };
const SIT_OUT = { label: gettext("Sit out"), place: "out", request: { type: "sit_out" } };
const BACK = { ...COME_BACK, style: "primary", place: "back" };
const LEAVE_LIST = { label: gettext("Leave the list"), place: "going", request: { type: "wait", on: false } };
const JOINING = { style: "primary", place: "joining" };

/**
 * @param {State} state
 * @param {CashGame} cash
 * @returns {Prompt}
 */
export function promptFor(state, cash) {
  const seat = mySeat(state);
  return seat ? forPlayer(state, cash, seat) : forWatcher(state, cash);
}

/**
 * @param {State} state
 * @param {CashGame} cash
 */
function news({ table }, { ending, paused, bomb_next }) {
  if (ending) return gettext("This is the last hand.");
  if (paused) return table.status === "holding" ? "" : gettext("The host has paused the game."); // A hold says so itself.
  return bomb_next ? gettext("The next hand is a bomb pot.") : "";
}

/**
 * @param {State} state
 * @param {CashGame} cash
 * @returns {Prompt}
 */
function forWatcher(state, cash) {
  if (cash.ending) return { note: news(state, cash), choices: [] };
  const { offer_ends_at: until, waiting_place: place, seat_held: held } = state.you.cash ?? {};
  const [seat] = seatsOpenToYou(state);
  if (seat) {
    const sit = { label: gettext("Take a seat"), ...JOINING, seat };
    if (until) return { note: gettext("A seat is held for you: {time}"), until, choices: [sit, LEAVE_LIST] };
    if (held) return { note: gettext("A seat is held for you while the game is paused."), choices: [sit, LEAVE_LIST] };
    return { note: news(state, cash) || gettext("Tap a free seat to join the game."), choices: [sit] };
  }
  if (place)
    return { note: gettext("You are {place} on the waiting list.", { place: ordinal(place) }), choices: [LEAVE_LIST] };
  const join = { label: gettext("Join the waiting list"), ...JOINING, request: { type: "wait", on: true } };
  const { length } = cash.waiting;
  if (state.seats.filter((each) => each?.bot).length > length) {
    const note = gettext("No seat is free, but a bot can make way.");
    return { note, choices: [{ ...join, label: gettext("Take a bot's seat") }] };
  }
  const note = length
    ? ngettext("No seat is free. {count} waiting.", "No seat is free. {count} waiting.", length)
    : gettext("No seat is free.");
  return { note, choices: [join] };
}

/**
 * @param {State} state
 * @param {CashGame} cash
 * @param {Seat} seat
 * @returns {Prompt}
 */
function forPlayer(state, cash, seat) {
  const { leaving, queued, needs_approval, cash_out_at: until, buy_ins = 0 } = state.you.cash ?? {};
  if (state.you.cash?.removed) return { note: gettext("The host has removed you from the table."), choices: [] };
  if (leaving) {
    const stay = { ...BACK, label: pgettext("at the table", "Stay") };
    return { note: gettext("Queued: you leave when this hand is over."), choices: [stay] };
  }
  const playing = isPlaying(state);
  const added = needs_approval
    ? gettext("Queued: {amount} is added once the host approves.")
    : gettext("Queued: {amount} is added after this hand.");
  const queue = queued ? fill(added, { amount: formatAmount(queued) }) : "";
  const takeBack = { label: gettext("Take back"), place: "chips", request: { type: "cancel_chips", buy_ins } };
  /** @param {string} sentence */
  const warned = (sentence) => (until ? [sentence, gettext("You leave the table in {time}")].join(" ") : sentence);

  if (!seat.stack && !playing) {
    if (queue) return { note: queue, choices: [takeBack, LEAVE] };
    const rebuy =
      cash.rebuys && !cash.ending ? [{ label: pgettext("button", "Rebuy"), style: "primary", place: "chips" }] : [];
    return { note: warned(gettext("You are out of chips.")), until, choices: [...rebuy, LEAVE] };
  }

  const { least, most } = buyInRange(state);
  const topUp = cash.rebuys && !cash.ending && most >= least ? [{ label: gettext("Top up"), place: "chips" }] : [];
  const chips = queue ? [takeBack] : topUp;
  if (seat.sitting_out || seat.away) {
    const choices = [...chips, BACK, LEAVE];
    if (queue) return { note: queue, choices };
    if (playing && !seat.away) return { note: gettext("Queued: you sit out from the next hand."), choices };
    return {
      note: warned(seat.sitting_out ? gettext("You are sitting out.") : gettext("You are away.")),
      until,
      choices,
    };
  }
  const blind = seat.waiting && !state.you.cash?.post ? gettext("You are waiting for the big blind.") : "";
  return { note: queue || news(state, cash) || blind, choices: [...chips, ...straddle(state, cash), SIT_OUT, LEAVE] };
}

/**
 * @param {State} state
 * @param {CashGame} cash
 */
function straddle({ you }, { options }) {
  if (!options.straddle) return [];
  const pressed = Boolean(you.cash?.straddle);
  const request = { type: "prefer", straddle: !pressed };
  return [{ label: pgettext("poker action", "Straddle"), place: "back", pressed, request }];
}

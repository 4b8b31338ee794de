/** What the dock tells a cash player between their turns, and what it offers them. */

import { fill, gettext, ngettext, ordinal, pgettext } from "../../lib/words.js";
import { formatAmount } from "../format.js";
import { COME_BACK, MAIN } from "../prompt-box.js";
import { buyInRange, isPlaying, mySeat, seatsOpenToYou } from "./standing.js";

/** @import { Prompt } from "../prompt-box.js" */
/** @import { Seat, State } from "../types.js" */
/** @import { CashGame } from "./types.js" */

const LEAVE = { label: pgettext("the table", "Leave"), request: { type: "leave" } };
const TAKE_BACK = { label: gettext("Take back"), request: { type: "cancel_chips" } };
const LEAVE_LIST = { label: gettext("Leave the list"), request: { type: "wait", on: false } };

/**
 * @param {State} state
 * @param {CashGame} cash
 * @returns {Prompt}
 */
export function promptFor(state, cash) {
  const seat = mySeat(state);
  return seat ? forPlayer(state, cash, seat) : forWatcher(state, cash);
}

/** @param {CashGame} cash */
function news({ ending, paused, bomb_next }) {
  if (ending) return gettext("This is the last hand.");
  if (paused) return gettext("The host has paused the game.");
  return bomb_next ? gettext("The next hand is a bomb pot.") : "";
}

/**
 * @param {State} state
 * @param {CashGame} cash
 * @returns {Prompt}
 */
function forWatcher(state, cash) {
  if (cash.ending) return { note: news(cash), choices: [] };
  const { offer_ends_at: until, waiting_place: place } = state.you.cash ?? {};
  const [seat] = seatsOpenToYou(state);
  if (seat) {
    const sit = { label: gettext("Take a seat"), style: MAIN, seat };
    if (until) return { note: gettext("A seat is held for you: {time}"), until, choices: [sit, LEAVE_LIST] };
    return { note: news(cash) || gettext("Tap a free seat to join the game."), choices: [sit] };
  }
  if (place)
    return { note: gettext("You are {place} on the waiting list.", { place: ordinal(place) }), choices: [LEAVE_LIST] };
  const join = { label: gettext("Join the waiting list"), style: MAIN, request: { type: "wait", on: true } };
  const { length } = cash.waiting;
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
  const { leaving, queued, needs_approval, cash_out_at: until } = state.you.cash ?? {};
  if (state.you.cash?.removed) return { note: gettext("The host has removed you from the table."), choices: [] };
  if (leaving) {
    const stay = { label: pgettext("at the table", "Stay"), style: MAIN, request: { type: "come_back" } };
    return { note: gettext("Queued: you leave when this hand is over."), choices: [stay] };
  }
  const playing = isPlaying(state);
  const added = needs_approval
    ? gettext("Queued: {amount} is added once the host approves.")
    : gettext("Queued: {amount} is added after this hand.");
  const queue = queued ? fill(added, { amount: formatAmount(queued) }) : "";
  /** @param {string} sentence */
  const warned = (sentence) => (until ? [sentence, gettext("You leave the table in {time}")].join(" ") : sentence);

  if (!seat.stack && !playing) {
    if (queue) return { note: queue, choices: [TAKE_BACK, LEAVE] };
    const rebuy = cash.rebuys && !cash.ending ? [{ label: pgettext("button", "Rebuy"), style: MAIN }] : [];
    return { note: warned(gettext("You are out of chips.")), until, choices: [...rebuy, LEAVE] };
  }

  const { least, most } = buyInRange(state);
  const topUp = cash.rebuys && !cash.ending && most >= least ? [{ label: gettext("Top up") }] : [];
  const chips = queue ? [TAKE_BACK] : topUp;
  const show = state.you.can_show && state.hand ? [showCards(state.hand.number)] : [];
  if (seat.sitting_out || seat.away) {
    const choices = [COME_BACK, ...(show.length ? show : chips), LEAVE];
    if (queue) return { note: queue, choices };
    if (playing && !seat.away) return { note: gettext("Queued: you sit out from the next hand."), choices };
    return {
      note: warned(seat.sitting_out ? gettext("You are sitting out.") : gettext("You are away.")),
      until,
      choices,
    };
  }
  const blind = seat.waiting && !state.you.cash?.post ? gettext("You are waiting for the big blind.") : "";
  const sitOut = { label: gettext("Sit out"), request: { type: "sit_out" } };
  return { note: queue || news(cash) || blind, choices: [...(show.length ? show : chips), sitOut, LEAVE] };
}

/** @param {number} hand */
function showCards(hand) {
  return { label: gettext("Show cards"), style: "primary", request: { type: "show", hand } };
}

/** What the dock tells someone in a tournament between their turns, and what it offers them. */

import { gettext, ngettext, pgettext } from "../../lib/words.js";
import { formatAmount, formatBlinds } from "../format.js";
import { COME_BACK, MAIN } from "../prompt-box.js";
import { terms } from "./money.js";

/** @import { Prompt } from "../prompt-box.js" */
/** @import { State } from "../types.js" */
/** @import { Deal, Offer, Purchase, Tournament } from "./types.js" */
/** @typedef {import("../prompt-box.js").Choice & {question?: string}} Choice The question is asked first. */

const VERBS = { rebuy: pgettext("button", "Rebuy"), reentry: gettext("Re-enter"), add_on: gettext("Add-on") };
const CANCEL_ADD_ON = { label: gettext("Cancel the add-on"), request: { type: "cancel_add_on" } };

/**
 * The most pressing thing comes first: whatever has a countdown that you must answer, then being away.
 * @param {State} state
 * @param {Tournament} tournament
 * @param {{deal: string, lobby: string}} pages Where to propose a deal, and where to register.
 * @returns {Prompt}
 */
export function promptFor(state, tournament, pages) {
  const { offer, offer_lapsed, awaited, add_on: addOn, can_deal } = state.you.tournament ?? {};
  // Earlier than the bubble a deal is rare, and can be proposed from the lobby.
  const canDeal = can_deal && (state.game.players_left ?? 0) <= tournament.paid + 1;
  const seat = state.seats.find((each) => each.seat === state.you.seat);
  if (offer) return forOffer(offer, tournament);
  if (tournament.deal) return forDeal(state, tournament.deal);
  if (tournament.reprieve?.ends_at && awaited) {
    const note = offer_lapsed
      ? gettext("Your offer ran out. The host can put you back within {time}")
      : gettext("Your offer ran out. You can re-enter in the lobby within {time}");
    const lobby = { label: gettext("Go to the lobby"), style: "primary", href: pages.lobby };
    return { note, until: tournament.reprieve.ends_at, choices: [lobby] };
  }
  if (tournament.reprieve?.ends_at) {
    const note = gettext("Unless someone comes back, the tournament ends in {time}");
    return { note, until: tournament.reprieve.ends_at, choices: seat?.away ? [COME_BACK] : [] };
  }
  if (seat?.away)
    return { note: gettext("You are away: you pay your blinds, and your hands are folded."), choices: [COME_BACK] };

  /** @type {Choice[]} */
  const choices = [];
  const hasLost = seat?.stack === 0 && state.hand?.finished;
  if (addOn?.queued && !hasLost) choices.push(CANCEL_ADD_ON);
  else if (addOn && !hasLost) {
    const question = gettext("Take the add-on ({terms})?", { terms: terms(addOn, tournament) });
    choices.push({ ...buy("add_on", addOn, addOn.bought, tournament), question });
  }
  if (canDeal) choices.push({ label: gettext("Propose a deal"), style: "quiet", href: pages.deal });
  if (tournament.entry_open && !seat && !state.you.tournament)
    choices.push({ label: gettext("Register late"), style: "primary", href: pages.lobby });
  if (addOn?.queued && !hasLost) {
    const note = ngettext(
      "Queued: {count} chip, unless you bust.",
      "Queued: {count} chips, unless you bust.",
      addOn.chips,
    );
    return { note, choices };
  }
  return { ...news(state, tournament), choices };
}

/**
 * @param {keyof typeof VERBS} kind
 * @param {Purchase} purchase
 * @param {number} bought
 * @param {Tournament} tournament
 * @returns {Choice}
 */
function buy(kind, purchase, bought, tournament) {
  return {
    label: VERBS[kind],
    detail: terms(purchase, tournament),
    style: "primary",
    request: { type: "buy", kind, bought },
  };
}

/**
 * @param {Offer} offer
 * @param {Tournament} tournament
 * @returns {Prompt}
 */
function forOffer({ ends_at: until, bought, choices }, tournament) {
  const decline = { label: gettext("Decline"), request: { type: "decline", bought } };
  return {
    note: until
      ? gettext("You are out of chips. The offer ends in {time}")
      : gettext("You are out of chips. The offer is held for you."),
    until,
    choices: [...choices.map((choice) => buy(choice.kind, choice, bought, tournament)), decline],
  };
}

/**
 * @param {State} state
 * @param {Deal} deal
 * @returns {Prompt}
 */
function forDeal({ seats, you }, { number, shares, ends_at: until }) {
  if (!shares.length) {
    const away = seats.some((seat) => seat.seat === you.seat && seat.away);
    return { note: gettext("A deal is proposed. Its figures come after this hand."), choices: away ? [COME_BACK] : [] };
  }
  /** @param {string} sentence */
  const timed = (sentence) => (until ? [sentence, pgettext("a deal", "It lapses in {time}")].join(" ") : sentence);
  if (you.seat === null) return { note: timed(gettext("The players are discussing a deal.")), until, choices: [] };
  const reject = { label: gettext("Reject"), request: { type: "answer_deal", deal: number, on: false } };
  // Accepting moves nothing, so that a second tap cannot land on Reject.
  const accept = you.tournament?.deal_accepted
    ? { label: gettext("Accepted"), style: MAIN, disabled: true }
    : { label: gettext("Accept"), style: MAIN, request: { ...reject.request, on: true } };
  return { note: timed(gettext("The deal stands if everyone accepts.")), until, choices: [accept, reject] };
}

/** @param {import("../types.js").LevelClock} clock */
function duringBreak({ blinds, ends_at: timed }) {
  if (!blinds) return timed ? gettext("Break. Play resumes in {time}") : gettext("Break. Play resumes after it.");
  const level = { blinds: formatBlinds(blinds), ante: formatAmount(blinds.ante ?? 0) };
  if (!blinds.ante) {
    return timed
      ? gettext("Break. Play resumes at {blinds} in {time}", level)
      : gettext("Break. Play resumes at {blinds} after it.", level);
  }
  return timed
    ? gettext("Break. Play resumes at {blinds}, ante {ante}, in {time}", level)
    : gettext("Break. Play resumes at {blinds}, ante {ante}, after it.", level);
}

/**
 * @param {State} state
 * @param {Tournament} tournament
 * @returns {Omit<Prompt, "choices">}
 */
function news({ game: { clock }, table }, { paused, hand_for_hand }) {
  // Once the table holds, its own message says so.
  if (paused) return { note: table.status === "playing" ? gettext("The tournament pauses after this hand.") : "" };
  if (clock?.on_break) return { note: duringBreak(clock), until: clock.ends_at };
  return { note: hand_for_hand ? gettext("Hand-for-hand: each table waits for the others.") : "" };
}

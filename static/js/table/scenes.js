/**
 * Turns a state into the scenes that lead up to it. Only a hand's end has more than one: the server settles an
 * all-in at once, and the table shows it a street at a time. The last scene is always the state itself.
 */

import { contests, isElaborate, runOf, sameContest } from "./awards.js";

/** @import { Hand, HandEvent, Seat, State, Won } from "./types.js" */
/** @typedef {{state: State, events: HandEvent[], lasts: number}} Scene */

// Together these stay inside the pause that the server leaves before the next deal.
const GATHER_MS = 450;
const SHOW_MS = 1000;
const STREET_MS = 1400;
/** More time to take in an all-in's hands and their chances, and to wait for the river. */
const SUSPENSE_MS = 1400;
const RESULT_MS = 1400;
const FAREWELL_MS = 1800;

const UNNAMED = { hand: null, made: null, low: null, made_low: null };

/**
 * The seats as the hand left them. Whatever followed it, such as chips that were waiting to be added or a player who
 * was waiting to leave, has not happened yet.
 * @param {State} state
 * @param {State} previous
 * @param {boolean} paid Whether to count the pots and a bounty, and the cards that were then shown by choice.
 * @returns {Seat[]}
 */
function seatsAtTheEnd({ seats, events, hand }, previous, paid) {
  const before = previous.hand?.number === hand?.number ? previous.seats.filter((seat) => seat.in_hand) : [];
  const gone = before.filter((old) => !seats.some((seat) => seat.seat === old.seat));
  const paidAt = events.findIndex((event) => event.type === "won");
  return [...seats, ...gone].map((seat) => {
    const old = before.find((each) => each.seat === seat.seat);
    const own = events.filter((event) => "seat" in event && event.seat === seat.seat);
    const bounty = bountyFor(seat.seat, hand?.bounty);
    const behind = old ? own.reduce((left, event) => left - putIn(event), old.stack) : seat.stack - seat.won - bounty;
    const shares = (paid ? (hand?.results ?? []) : []).flatMap((pot) => pot.shares);
    const mine = shares.filter((share) => share.seat === seat.seat);
    const won = mine.reduce((sum, share) => sum + share.amount, 0);
    const names = paid && !gone.includes(seat) ? {} : { ...UNNAMED, hand: mine[0]?.hand ?? null, made: mine[0]?.made };
    const { sitting_out = false, away = false, waiting = false } = old ?? (seat.in_hand ? {} : seat);
    const shows = own.filter((event) => event.type === "shown");
    const seen = paid ? shows : shows.filter((event) => events.indexOf(event) < paidAt);
    return {
      ...seat,
      ...names,
      ...{ stack: behind + won + (paid ? bounty : 0), bet: 0, won, last_action: null },
      ...{ sitting_out, away, waiting, all_in: seat.in_hand && !behind },
      cards: seen.length ? seen.flatMap((event) => event.cards) : shows.length ? null : seat.cards,
      folded: seat.folded || own.some((event) => event.type === "acted" && event.action === "fold"),
    };
  });
}

/**
 * @param {number} seat
 * @param {import("./types.js").Bounty | null | undefined} bounty
 * @returns {number} What it adds to that seat's stack.
 */
function bountyFor(seat, bounty) {
  if (bounty?.seat === seat) return bounty.amount;
  return -(bounty?.payments.find((payment) => payment.seat === seat)?.amount ?? 0);
}

/** @param {HandEvent} event */
function putIn(event) {
  if (event.type === "returned") return -event.amount;
  return event.type === "acted" || event.type === "posted" ? event.amount : 0;
}

/**
 * The finished hand as it stood before the pots were paid, with nothing that gives the result away.
 * @param {State} state
 * @param {Hand} hand
 * @param {State} previous
 * @param {string[][]} boards As far as they have been dealt.
 * @param {Won[]} results Those that have been told so far.
 * @returns {State}
 */
function unpaid(state, hand, previous, boards, results) {
  /** @type {{amount: number}[]} */
  const pots = [];
  for (const won of hand.results) pots[won.pot] = { amount: (pots[won.pot]?.amount ?? 0) + won.amount };
  const pot = pots.reduce((sum, each) => sum + each.amount, 0);
  const [board = []] = boards;
  const sameBoard = previous.hand?.number === hand.number && previous.hand.board.length === board.length;
  // The shown hands are named as the results are told. A seat's tag leaves out a second run that is still to come.
  const named = results.length > 0 && isElaborate(state);
  const seats = seatsAtTheEnd(state, previous, false).map((seat) => {
    const { made, made_low } = (named && seat.cards && state.seats.find((each) => each.seat === seat.seat)) || UNNAMED;
    return { ...seat, made, made_low };
  });
  return {
    ...state,
    table: { ...state.table, status: "playing", message: null, reason: null },
    game: previous.game,
    notices: previous.notices,
    hand: { ...hand, board, boards, pot, pots, finished: false, results, bounty: null },
    seats,
    you: {
      ...previous.you,
      seat: state.you.seat ?? previous.you.seat,
      cards: state.you.cards ?? previous.you.cards,
      starting_stack: state.you.starting_stack ?? null,
      ...(sameBoard ? {} : { best: null, made: null, best_low: null, made_low: null }),
      options: null,
      can_show: false,
      may_show: false,
      run_twice_offer: null,
      moved_to: null,
    },
  };
}

/**
 * @param {State | null} previous
 * @param {State} state
 * @returns {Scene[]}
 */
export function scenesFor(previous, state) {
  const { hand, events } = state;
  const paidAt = events.findIndex((event) => event.type === "won");
  if (!previous || !hand || state.catch_up || paidAt < 0) return [{ state, events, lasts: 0 }];

  const play = events.slice(0, paidAt).filter((event) => event.type !== "board");
  const streets = events.filter((event) => event.type === "board");
  const runs = (hand.boards ?? [hand.board]).map((board, run) => {
    const coming = streets.filter((street) => runOf(street) === run).flatMap((street) => street.cards);
    return { board, dealt: board.length - coming.length };
  });
  /** @type {Won[]} */
  let announced = [];
  /** @type {(shown: HandEvent[], lasts: number) => Scene} */
  const scene = (shown, lasts) => {
    const boards = runs.map(({ board, dealt }) => board.slice(0, dealt));
    return { state: unpaid(state, hand, previous, boards, announced), events: shown, lasts };
  };

  const showing = SHOW_MS + (streets.length ? SUSPENSE_MS : 0);
  const scenes = [scene(play, play.some((event) => event.type === "shown") ? showing : GATHER_MS)];
  // The last result of a hand that is plain to read needs no scene of its own before the whole.
  const all = contests(hand.results);
  const told = all.length > 1 && isElaborate(state) ? all : all.slice(0, -1);
  // A double board is dealt as one. A second run waits until the first has its winners.
  for (const together of hand.double_board ? [[0, 1]] : runs.map((_, run) => [run])) {
    const coming = streets.filter((street) => together.includes(runOf(street)));
    for (const name of new Set(coming.map(({ street }) => street))) {
      const dealt = coming.filter(({ street }) => street === name);
      for (const street of dealt) runs[runOf(street)].dealt += street.cards.length;
      scenes.push(scene(dealt, STREET_MS + (name === "turn" ? SUSPENSE_MS : 0)));
    }
    for (const contest of told.filter(([won]) => together.includes(runOf(won)))) {
      announced = [...announced, ...contest];
      scenes.push(scene(contest, RESULT_MS));
    }
  }
  const isNews = (/** @type {HandEvent} */ event) =>
    event.type === "won" ? !announced.some((won) => sameContest(won, event)) : event.type !== "board";
  const rest = events.slice(paidAt).filter(isNews);
  const seats = seatsAtTheEnd(state, previous, true);
  if (seats.length === state.seats.length) return [...scenes, { state, events: rest, lasts: 0 }];
  // Someone was cashed out as the hand ended. They stay long enough for everyone to see how it went.
  const farewell = { ...scene([], 0).state, hand, seats };
  return [...scenes, { state: farewell, events: rest, lasts: FAREWELL_MS }, { state, events: [], lasts: 0 }];
}

/** Plays scenes in time. A new hand cuts short whatever is still playing; other news waits for it to end. */
export class Director {
  #show;
  /** @type {State | null} */
  #latest = null;
  /** @type {Scene[]} */
  #waiting = [];
  #timer = 0;

  /** @param {(scene: Scene, animate: boolean) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** @param {State} given */
  play(given) {
    // Whoever lost a tournament's last hand has no seat any more, but stays on the felt with their cards.
    const state = given.departed ? { ...given, seats: [...given.seats, ...given.departed] } : given;
    if (this.#waiting.length && state.hand?.number === this.#latest?.hand?.number) {
      this.#waiting.push({ state, events: state.events, lasts: 0 });
      this.#latest = state;
      return;
    }
    clearTimeout(this.#timer);
    // Skipped scenes still pass by, unseen, so that the log is whole.
    for (const scene of this.#waiting) this.#show(scene, false);
    this.#waiting = scenesFor(this.#latest, state);
    this.#latest = state;
    this.#next();
  }

  #next() {
    const scene = this.#waiting.shift();
    if (!scene) return;
    this.#show(scene, !scene.state.catch_up);
    if (this.#waiting.length) this.#timer = window.setTimeout(() => this.#next(), scene.lasts);
  }
}

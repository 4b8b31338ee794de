/**
 * Turns a state into the scenes that lead up to it. Only a hand's end has more than one: the server settles an
 * all-in at once, and the table shows it a street at a time. The last scene is always the state itself.
 */

/** @import { Hand, HandEvent, Seat, State, Street, Won } from "./types.js" */
/** @typedef {{state: State, events: HandEvent[], lasts: number}} Scene */

// Together these stay inside the pause that the server leaves before the next deal.
const GATHER_MS = 450;
const SHOW_MS = 1000;
const STREET_MS = 1400;
const FIRST_RUN_MS = 1400;
const FAREWELL_MS = 1800;

/** @param {Street | Won} event */
const runOf = (event) => event.run ?? 0;

/**
 * The seats as the hand left them. Whatever followed it, such as chips that were waiting to be added or a player who
 * was waiting to leave, has not happened yet.
 * @param {State} state
 * @param {State} previous
 * @param {Won[]} paid The pots to count as paid.
 * @returns {Seat[]}
 */
function seatsAtTheEnd({ seats, events, hand }, previous, paid) {
  const before = previous.hand?.number === hand?.number ? previous.seats.filter((seat) => seat.in_hand) : [];
  const gone = before.filter((old) => !seats.some((seat) => seat.seat === old.seat));
  return [...seats, ...gone].map((seat) => {
    const old = before.find((each) => each.seat === seat.seat);
    const own = events.filter((event) => "seat" in event && event.seat === seat.seat);
    const behind = old ? own.reduce((left, event) => left - putIn(event), old.stack) : seat.stack - seat.won;
    const shares = paid.flatMap((pot) => pot.shares).filter((share) => share.seat === seat.seat);
    const won = shares.reduce((sum, share) => sum + share.amount, 0);
    const { sitting_out = false, away = false, waiting = false } = old ?? (seat.in_hand ? {} : seat);
    return {
      ...seat,
      ...{ stack: behind + won, bet: 0, won, hand: shares[0]?.hand ?? null, made: shares[0]?.made, last_action: null },
      ...{ sitting_out, away, waiting, all_in: seat.in_hand && !behind },
      cards: seat.cards ?? own.find((event) => event.type === "shown")?.cards ?? null,
      folded: seat.folded || own.some((event) => event.type === "acted" && event.action === "fold"),
    };
  });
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
 * @param {Won[]} results Those of a first board that has been dealt out.
 * @returns {State}
 */
function unpaid(state, hand, previous, boards, results) {
  /** @type {{amount: number}[]} */
  const pots = [];
  for (const won of hand.results) pots[won.pot] = { amount: (pots[won.pot]?.amount ?? 0) + won.amount };
  const pot = pots.reduce((sum, each) => sum + each.amount, 0);
  const [board = []] = boards;
  const sameBoard = previous.hand?.number === hand.number && previous.hand.board.length === board.length;
  return {
    ...state,
    table: { ...state.table, status: "playing", message: null, reason: null },
    game: previous.game,
    notices: previous.notices,
    hand: { ...hand, board, boards, pot, pots, finished: false, results },
    seats: seatsAtTheEnd(state, previous, []),
    you: {
      ...previous.you,
      cards: state.you.cards ?? previous.you.cards,
      starting_stack: state.you.starting_stack ?? null,
      best: sameBoard ? previous.you.best : null,
      made: sameBoard ? previous.you.made : null,
      options: null,
      can_show: false,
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
    const own = streets.filter((street) => runOf(street) === run);
    return { board, streets: own, dealt: board.length - own.flatMap((street) => street.cards).length };
  });
  /** @type {Won[]} */
  let announced = [];
  /** @type {(shown: HandEvent[], lasts: number) => Scene} */
  const scene = (shown, lasts) => {
    const boards = runs.map(({ board, dealt }) => board.slice(0, dealt));
    return { state: unpaid(state, hand, previous, boards, announced), events: shown, lasts };
  };

  const scenes = [scene(play, play.some((event) => event.type === "shown") ? SHOW_MS : GATHER_MS)];
  runs.forEach((run, index) => {
    for (const street of run.streets) {
      run.dealt += street.cards.length;
      scenes.push(scene([street], STREET_MS));
    }
    if (index === runs.length - 1) return;
    announced = hand.results.filter((won) => runOf(won) === index);
    scenes.push(scene(announced, FIRST_RUN_MS));
  });
  const rest = events
    .slice(paidAt)
    .filter((event) => event.type !== "board" && (event.type !== "won" || runOf(event) === runs.length - 1));
  const seats = seatsAtTheEnd(state, previous, hand.results);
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

  /** @param {State} state */
  play(state) {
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

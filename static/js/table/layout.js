/**
 * Where everything on the felt goes. Seats, bets and the middle each keep a rectangle, measured in em, that holds the
 * most they ever show. The felt takes the largest em at which no two meet, and gives what is left over to the cards.
 */

/**
 * @typedef {"tall" | "wide"} Shape
 * @typedef {"bottom" | "left" | "top" | "right"} Side
 * @typedef {{x: number, y: number, side: Side}} Spot From 0, against the left or top edge, to 1, against the other.
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{count: number, own: boolean, elaborate: boolean}} Company `own` is whether the viewer has the first seat.
 * @typedef {Company & {shape: Shape, compact: boolean, width: number, height: number}} Canvas
 * @typedef {{board: number, own: number, others: number}} Growth From 0 for the smallest cards to 1 for the largest.
 *
 * @typedef {object} Middle
 * @property {number} y The boards' centre.
 * @property {number} top
 * @property {number} card The width of one of their cards.
 * @property {number} words The width of the lines above and below them.
 *
 * @typedef {object} Place
 * @property {Side} side
 * @property {boolean} own
 * @property {boolean} flat Its cards lie beside its plate, instead of above it.
 * @property {number} card The height of its cards.
 * @property {number} plateWidth
 * @property {number} plateHeight
 * @property {Box} box
 * @property {Box | null} bet Null where the bet stays inside the seat's own box.
 *
 * @typedef {Canvas & {em: number, places: Place[], boards: Middle[]}} Layout `boards` is for one board, and for two.
 */

/** No text on the felt is smaller than 1em. */
const LEAST_EM_PX = 10;
const LARGEST_COMPACT_EM_PX = 13;
/** A compact table has to be this much larger to be preferred. */
const COMPACT_HANDICAP = 1.2;
const PROPORTIONS = { tall: { widest: 1.2, tallest: 1.8 }, wide: { widest: 2.3, tallest: 0.9 } };
/** Up to this many seats, those at the top and bottom have the room to lie flat. */
const MOST_FLAT = { tall: 6, wide: 7 };
const FOOT = 1.9;
const GAP = 0.05;
const BOARD_LABEL = 2.4;
const WIDEST_WORDS = 30;
/** @type {[keyof Growth, number][]} Who gets the room that is left over, in turn, and up to what growth. */
const GROWING = [
  ["board", 0.25],
  ["own", 0.5],
  ["board", 0.5],
  ["others", 1],
  ["own", 1],
];

/** Pairs are the least and the most. */
const SIZES = {
  tall: { card: [3.9, 4.9], flatCard: [5.4, 6.2], ownCard: [5.8, 7.2], board: [3.8, 6.6], twoBoards: 2.4, bet: 2 },
  wide: { card: [4.2, 5.4], flatCard: [5.6, 6.6], ownCard: [6, 7.2], board: [4.7, 6.6], twoBoards: 2.4, bet: 2 },
  compact: { card: [2.5, 4], flatCard: [4.2, 5.4], ownCard: [4, 5.8], board: [2.65, 5], twoBoards: 1.95, bet: 1.6 },
};

/** @type {(x: number, y: number) => Spot} */
const left = (x, y) => ({ x, y, side: "left" });
/** @type {(x: number) => Spot} */
const top = (x) => ({ x, y: 0, side: "top" });
/** @type {(x: number) => Spot} */
const bottom = (x) => ({ x, y: 1, side: "bottom" });

/**
 * The left half of the table by its number of seats, clockwise from the viewer. The right half mirrors it, and an
 * even number puts one more seat opposite the viewer.
 * @type {Record<Shape, Record<number, Spot[]>>}
 */
const LEFT_HALF = {
  tall: {
    3: [left(0, 0.06)],
    4: [left(0, 0.17)],
    5: [left(0, 0.76), left(0, 0.08)],
    6: [left(0, 0.78), left(0, 0.17)],
    7: [left(0, 0.76), left(0, 0.2), top(0.28)],
    8: [left(0, 0.76), left(0, 0.24), left(0, 0.03)],
    9: [left(0, 0.96), left(0, 0.74), left(0, 0.2), top(0.28)],
    10: [left(0, 0.96), left(0, 0.74), left(0, 0.24), left(0, 0.03)],
  },
  wide: {
    3: [left(0.02, 0.14)],
    4: [left(0, 0.42)],
    5: [left(0, 0.6), top(0.2)],
    6: [left(0.01, 0.78), left(0.01, 0.14)],
    7: [left(0.02, 0.82), left(0, 0.26), top(0.26)],
    8: [bottom(0.2), left(0, 0.46), top(0.2)],
    9: [bottom(0.23), left(0, 0.68), left(0.01, 0.2), top(0.35)],
    10: [bottom(0.23), left(0, 0.7), left(0, 0.24), top(0.24)],
  },
};

/**
 * @param {Canvas} canvas
 * @returns {Spot[]} Clockwise, the viewer's first.
 */
function spots({ shape, count, compact }) {
  // With little height, the seats at the sides keep further apart, and those beside the viewer further off.
  /** @type {(spot: Spot) => Spot} */
  const apart = ({ x, y, side }) => ({
    x: side === "bottom" ? x / 3 : x,
    y: Math.min(1, Math.max(0, 0.5 + (y - 0.5) * 1.2)),
    side,
  });
  const half = (LEFT_HALF[shape][count] ?? []).map((spot) => (compact ? apart(spot) : spot));
  /** @type {Spot[]} */
  const mirrored = half.map(({ x, y, side }) => ({ x: 1 - x, y, side: side === "left" ? "right" : side }));
  return [bottom(0.5), ...half, ...(count % 2 ? [] : [top(0.5)]), ...mirrored.reverse()].slice(0, count);
}

/** @type {(one: Box, other: Box) => boolean} */
const meet = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

/** @type {(place: Place) => Box[]} */
const boxesOf = ({ box, bet }) => (bet ? [box, bet] : [box]);

/** @type {(canvas: Canvas) => typeof SIZES.compact} */
const sizesOn = ({ compact, shape }) => SIZES[compact ? "compact" : shape];

/** @type {(canvas: Canvas) => number} The least width for the pot and the results. */
const wordsOn = ({ compact, shape }) => (shape === "tall" ? 16.2 : compact ? 24 : WIDEST_WORDS);

/** @type {(range: number[], growth: number) => number} */
const grown = ([least, most], growth) => least + (most - least) * growth;

/**
 * The largest number in a range that gives a result, and that result.
 * @template Result
 * @param {number[]} range
 * @param {(value: number) => Result | null} attempt
 */
function largest([least, most], attempt) {
  let best = attempt(most);
  if (best) return best;
  best = attempt(least);
  for (let step = 0; best && step < 10; step++) {
    const value = (least + most) / 2;
    const result = attempt(value);
    if (result) [least, best] = [value, result];
    else most = value;
  }
  return best;
}

/**
 * A seat as it would stand if no other were in its way.
 * @param {Canvas} canvas
 * @param {Spot} spot
 * @param {boolean} own
 * @param {Growth} growth
 * @returns {Place}
 */
function placeAt(canvas, { x, y, side }, own, growth) {
  const { shape, compact, count, elaborate } = canvas;
  const sizes = sizesOn(canvas);
  const inRow = side === "top" || side === "bottom";
  const flat = (inRow && count <= MOST_FLAT[shape]) || (side === "bottom" && x === 0.5 && compact && shape === "wide");
  const card = own ? grown(sizes.ownCard, growth.own) : grown(flat ? sizes.flatCard : sizes.card, growth.others);
  const narrow = !own && !flat && (compact || shape === "tall");
  const plateWidth = narrow ? 9.6 : own && flat && elaborate ? 15 : 11.8;
  const plateHeight = compact ? 2.8 : narrow ? 3.1 : 3.7;
  const beside = elaborate ? card * 2.2 : card * 1.45 + 0.3;
  const width = flat ? plateWidth + 0.4 + beside : own ? 16 : plateWidth;
  const height = flat ? Math.max(card, plateHeight + FOOT) : card + 0.1 + plateHeight + FOOT;
  // Any but the middle seat of a row keeps to its own half.
  const off = Math.max(Math.abs(x - 0.5) * (canvas.width - width), width / 2 + GAP) * Math.sign(x - 0.5);
  const box = { x: (canvas.width - width) / 2 + off, y: y * (canvas.height - height), width, height };

  let bet = null;
  if (inRow && (own || flat || !compact)) {
    // The dealer button and a bounty share this strip, where the cards leave them no room.
    const strip = own || flat ? 16 : 6.8;
    const level = side === "top" ? box.y + height : box.y - sizes.bet;
    bet = { x: box.x + (width - strip) / 2, y: level, width: strip, height: sizes.bet };
  } else if (!compact) {
    const [across, down] = shape === "tall" ? [4.9, 3.1] : [7.2, 2];
    const level = shape === "tall" && y > 0.5 ? card - 2 : card + (plateHeight - down) / 2;
    bet = { x: side === "left" ? box.x + width : box.x - across, y: box.y + level, width: across, height: down };
  }
  return { side, own, flat, card, plateWidth, plateHeight, box, bet };
}

/**
 * Seats stand from the corners of the table inwards. One that finds its spot taken slides along its own edge.
 * @param {Canvas} canvas
 * @param {Growth} growth
 * @returns {Place[] | null}
 */
function seatEveryone(canvas, growth) {
  const all = spots(canvas).map((spot, index) => ({
    spot,
    place: placeAt(canvas, spot, canvas.own && !index, growth),
  }));
  /** @type {(spot: Spot) => number} */
  const turn = ({ x, y, side }) => (side === "top" || side === "bottom" ? Math.abs(x - 0.5) : 2 - Math.abs(y - 0.5));
  /** @type {Box[]} */
  const taken = [];
  for (const { spot, place } of [...all].sort((one, other) => turn(one.spot) - turn(other.spot))) {
    const boxes = boxesOf(place);
    const sideways = turn(spot) < 1;
    const [axis, length] = /** @type {["x", "width"] | ["y", "height"]} */ (
      sideways ? ["x", "width"] : ["y", "height"]
    );
    const forwards = sideways ? spot.x > 0.5 : spot.y < 0.5;
    for (;;) {
      const [clash] = boxes.flatMap((box) => taken.filter((other) => meet(box, other)).map((other) => [box, other]));
      if (!clash) break;
      const [box, other] = clash;
      if (!turn(spot)) return null;
      const shift = forwards
        ? other[axis] + other[length] - box[axis] + GAP
        : other[axis] - box[axis] - box[length] - GAP;
      for (const each of boxes) each[axis] += shift;
    }
    const { x, y, width, height } = place.box;
    if (Math.min(x, y, canvas.width - x - width, canvas.height - y - height) < -GAP) return null;
    // A seat that reached past the centre would push the one across from it down, and leave the table lopsided.
    if (spot.side === "left" && boxes.some((box) => box.x + box.width > canvas.width / 2)) return null;
    taken.push(...boxes);
  }
  const places = all.map(({ place }) => place);
  // A seat that slid past its neighbour would sit out of turn.
  const ascending = places.filter(({ side }) => side === "left").map(({ box }) => box.y);
  return ascending.every((y, index) => !index || y < ascending[index - 1]) ? places : null;
}

/**
 * Room for the boards, with the pot above them and the results below, as near the centre as there is any.
 * @param {Canvas} canvas
 * @param {Place[]} places
 * @param {number} boards
 * @param {number} card
 * @param {number} words
 * @returns {Middle | null}
 */
function middleAmong(canvas, places, boards, card, words = wordsOn(canvas)) {
  const { shape, compact, count, elaborate } = canvas;
  const abreast = boards > 1 && compact && shape === "wide";
  const row = 5.32 * card;
  const width = abreast ? 2 * (row + BOARD_LABEL) : row + (boards > 1 ? 2 * BOARD_LABEL : 0.4);
  const height = boards > 1 && !abreast ? 2.8 * card + 0.25 : 1.4 * card;
  // Below are five lines of results, or two players' outs, or one's.
  const [above, below] = [compact ? 1.95 : 2.7, (elaborate || count > 2 ? 5.35 : 4.9) + (compact ? 0 : 0.3)];
  const rails = compact ? 2.4 : 5.4;
  if (Math.max(width, words) + rails > canvas.width) return null;
  const taken = places.flatMap(boxesOf);
  /** @type {(y: number, across: number, down: number) => boolean} */
  const free = (y, across, down) =>
    y >= 0 && !taken.some((box) => meet(box, { x: (canvas.width - across) / 2, y, width: across, height: down }));
  for (let step = 0; step < 140; step++) {
    const y = canvas.height * 0.475 + (step % 2 ? -step : step) * 0.04;
    const top = y - height / 2;
    if (free(top, width, height) && free(top - above, words, above) && free(top + height, words, below))
      return { y, top, card, words };
  }
  return null;
}

/**
 * @param {Canvas} canvas
 * @param {Growth} growth
 */
function arrange(canvas, growth) {
  const places = seatEveryone(canvas, growth);
  const { board, twoBoards } = sizesOn(canvas);
  const card = grown(board, growth.board);
  const fits = places && middleAmong(canvas, places, 1, card) && middleAmong(canvas, places, 2, twoBoards);
  return fits ? { growth, places, card } : null;
}

/**
 * The canvas that can be drawn largest in a box of pixels, with the smallest cards.
 * @param {number} width
 * @param {number} height
 * @param {Company} company
 */
function bestCanvas(width, height, company) {
  /** @type {Shape[]} */
  const shapes = width > height * 1.3 ? ["wide"] : height > width ? ["tall"] : ["wide", "tall"];
  const options = [false, true].flatMap((compact) =>
    shapes.flatMap((shape) => {
      const across = Math.min(width, height * PROPORTIONS[shape].widest);
      const down = Math.min(height, width * PROPORTIONS[shape].tallest);
      /** @param {number} em */
      const attempt = (em) => {
        const canvas = { ...company, shape, compact, width: across / em, height: down / em };
        const plan = arrange(canvas, { board: 0, own: 0, others: 0 });
        return (
          plan && { canvas, em, plan, merit: (em / (compact ? COMPACT_HANDICAP : 1)) * (em < LEAST_EM_PX ? 0.5 : 1) }
        );
      };
      const legible = largest(
        [LEAST_EM_PX, compact ? LARGEST_COMPACT_EM_PX : Math.max(LEAST_EM_PX, height / 20)],
        attempt,
      );
      return legible ?? (compact ? largest([LEAST_EM_PX / 3, LEAST_EM_PX], attempt) : null) ?? [];
    }),
  );
  return options.sort((one, other) => other.merit - one.merit)[0];
}

/**
 * @param {number} width In pixels.
 * @param {number} height
 * @param {Company} company
 * @returns {Layout | null} Null in a box too small to draw in.
 */
export function layOut(width, height, company) {
  const best = bestCanvas(width, height, company);
  if (!best) return null;
  const { canvas, em } = best;
  let { plan } = best;
  for (const [cards, most] of GROWING) {
    const { growth } = plan;
    plan = largest([growth[cards], most], (value) => arrange(canvas, { ...growth, [cards]: value })) ?? plan;
  }
  const { places } = plan;
  const { board, twoBoards } = sizesOn(canvas);
  const boards = [plan.card, twoBoards].flatMap((least, index) => {
    const card = largest([least, board[1]], (value) => middleAmong(canvas, places, index + 1, value))?.card ?? least;
    return (
      largest([wordsOn(canvas), WIDEST_WORDS], (words) => middleAmong(canvas, places, index + 1, card, words)) ?? []
    );
  });
  return { ...canvas, em, places, boards };
}

/**
 * Where the seats go. Each shape has a smallest canvas, in em, on which ten seats with their bets do not overlap.
 * The felt scales that canvas to the room it has, and spare room only moves things further apart.
 */

/**
 * @typedef {"tall" | "wide"} Shape
 * @typedef {"bottom" | "left" | "top" | "right"} Side
 * @typedef {{x: number, y: number, side: Side}} Spot From 0, against the left or top edge, to 1, against the other.
 */

const CANVAS = {
  tall: { width: 35.6, height: 43.4, widest: 42, tallest: 62 },
  wide: { width: 61, height: 33.6, widest: 76, tallest: 43 },
};
const LARGEST_EM_PX = 15.5;

/** @type {(x: number, y: number) => Spot} */
const left = (x, y) => ({ x, y, side: "left" });
/** @type {(x: number, y?: number) => Spot} */
const top = (x, y = 0) => ({ x, y, side: "top" });
/** @type {(x: number) => Spot} */
const bottom = (x) => ({ x, y: 0.97, side: "bottom" });

/**
 * The left half of the table by its number of seats, clockwise from the viewer. The right half mirrors it, and an
 * even number puts one more seat opposite the viewer.
 * @type {Record<Shape, Record<number, Spot[]>>}
 */
const LEFT_HALF = {
  tall: {
    2: [],
    3: [left(0, 0.2)],
    4: [left(0, 0.25)],
    5: [left(0, 0.69), left(0, 0.16)],
    6: [left(0, 0.7), left(0, 0.21)],
    7: [left(0, 0.7), left(0, 0.25), top(0.32)],
    8: [left(0, 0.7), left(0, 0.266), left(0.02, 0.04)],
    9: [left(0, 0.915), left(0, 0.68), left(0, 0.23), top(0.32)],
    10: [left(0, 0.915), left(0, 0.68), left(0, 0.266), left(0.02, 0.04)],
  },
  wide: {
    2: [],
    3: [left(0.03, 0.2)],
    4: [left(0, 0.46)],
    5: [left(0.01, 0.66), top(0.26)],
    6: [left(0.03, 0.74), left(0.03, 0.18)],
    7: [left(0.04, 0.78), left(0.01, 0.26), top(0.33)],
    8: [bottom(0.21), left(0, 0.46), top(0.21, 0.01)],
    9: [bottom(0.24), left(0.01, 0.67), left(0.02, 0.22), top(0.34)],
    10: [bottom(0.24), left(0.01, 0.68), left(0.01, 0.25), top(0.24)],
  },
};

/**
 * On a phone, the near seats move down to leave room for a wide hand of your own and for several lines of results.
 * @param {Spot} spot
 * @returns {Spot}
 */
function lowered(spot) {
  return spot.y < 0.5 ? spot : { ...spot, y: spot.y > 0.9 ? 1 : 0.74 };
}

/**
 * @param {Shape} shape
 * @param {number} size The table's number of seats.
 * @param {boolean} [elaborate] Whether the game has more to draw than Hold'em.
 * @returns {Spot[]} Clockwise, the viewer's first.
 */
export function spots(shape, size, elaborate = false) {
  const usual = LEFT_HALF[shape][size] ?? [];
  const half = elaborate && shape === "tall" ? usual.map(lowered) : usual;
  /** @type {Spot[]} */
  const mirrored = half.map(({ x, y, side }) => ({ x: 1 - x, y, side: side === "left" ? "right" : side }));
  return [{ x: 0.5, y: 1, side: "bottom" }, ...half, ...(size % 2 ? [] : [top(0.5)]), ...mirrored.reverse()];
}

/**
 * The shape that can be drawn largest in a box of pixels.
 * @param {number} width
 * @param {number} height
 * @returns {{shape: Shape, em: number, width: number, height: number, spare: number}} `spare` runs from 0 on the
 *   smallest canvas to 1 on the tallest.
 */
export function fit(width, height) {
  /** @param {Shape} shape */
  const scale = (shape) => Math.min(width / CANVAS[shape].width, height / CANVAS[shape].height, LARGEST_EM_PX);
  const roomForBoth = scale("tall") === scale("wide");
  const shape = (roomForBoth ? height > width : scale("tall") > scale("wide")) ? "tall" : "wide";
  const canvas = CANVAS[shape];
  const em = scale(shape);
  const used = Math.min(height / em, canvas.tallest);
  return {
    shape,
    em,
    width: Math.min(width, canvas.widest * em),
    height: used * em,
    spare: (used - canvas.height) / (canvas.tallest - canvas.height),
  };
}

/** Finds room for a box near a point, among other boxes. It knows no page. */

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {{box: Box, weight: number}} Obstacle Covering all of it costs as much as lying `weight` steps away.
 */

const STEPS = 14; // To each side.

/**
 * @param {Box} one
 * @param {Box} other
 * @returns {number} The area that they have in common.
 */
export function shared(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, across) * Math.max(0, down);
}

/** @type {(least: number, value: number, most: number) => number} */
export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/**
 * @param {{width: number, height: number}} size
 * @param {{near: {x: number, y: number}, within: Box, obstacles: Obstacle[], step: number}} room
 * @returns {Box & {cost: number}}
 */
export function freeSpot({ width, height }, { near, within, obstacles, step }) {
  let best = { ...within, cost: Infinity };
  for (let row = -STEPS; row <= STEPS; row++) {
    for (let column = -STEPS; column <= STEPS; column++) {
      const left = clamp(within.left, near.x - width / 2 + column * step, within.right - width);
      const top = clamp(within.top, near.y - height / 2 + row * step, within.bottom - height);
      const spot = { left, top, right: left + width, bottom: top + height, cost: 0 };
      const gap = Math.hypot(near.x - clamp(left, near.x, spot.right), near.y - clamp(top, near.y, spot.bottom));
      const offCentre = Math.hypot(left + width / 2 - near.x, top + height / 2 - near.y);
      spot.cost = (gap + offCentre / 4) / step;
      for (const { box, weight } of obstacles) spot.cost += (weight * shared(spot, box)) / shared(box, box);
      if (spot.cost < best.cost) best = spot;
    }
  }
  return best;
}

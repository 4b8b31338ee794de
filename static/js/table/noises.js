/** What cards, chips and knuckles sound like, and the table's tunes. None is a recording. */

import { tune } from "./chime.js";

/** @import { Strike } from "./chime.js" */

/**
 * No two chips ring alike.
 * @param {number} value
 */
const roughly = (value) => value * (0.9 + Math.random() * 0.2);

/**
 * @param {number} seconds
 * @param {Strike[]} strikes
 */
export const after = (seconds, strikes) => strikes.map((strike) => ({ ...strike, at: strike.at + seconds }));

/**
 * @param {number} count
 * @param {number} gap In seconds.
 * @param {() => Strike[]} one
 */
const several = (count, gap, one) =>
  Array.from({ length: count }, (_, index) => after(index * gap + (index && Math.random() * gap * 0.3), one())).flat();

/** @returns {Strike[]} A slide through the air, and a pat on the cloth. */
const card = () => [
  { at: 0, wave: "noise", pitch: roughly(3600), rise: 0.02, ring: 0.09, volume: 0.22 },
  { at: 0.03, wave: "noise", pitch: roughly(700), ring: 0.06, volume: 0.35 },
];

/** @returns {Strike[]} Clay has a click, and two partials that make no chord. */
const chip = () => [
  { at: 0, wave: "noise", pitch: 5200, ring: 0.025, volume: 0.16 },
  { at: 0, wave: "sine", pitch: roughly(2700), ring: 0.06, volume: 0.09 },
  { at: 0, wave: "sine", pitch: roughly(4300), ring: 0.04, volume: 0.06 },
];

/** @returns {Strike[]} A phone cannot play the lowest of these, so the others carry it. */
const knock = () => [
  { at: 0, wave: "sine", pitch: 165, ring: 0.12, volume: 0.22 },
  { at: 0, wave: "sine", pitch: 430, ring: 0.07, volume: 0.14 },
  { at: 0, wave: "noise", pitch: 950, ring: 0.04, volume: 0.3 },
];

/**
 * @param {number} ring
 * @param {number} pitch
 * @returns {Strike[]} Something pushed over the cloth.
 */
const slide = (ring, pitch) => [{ at: 0, wave: "noise", pitch, rise: ring / 3, ring, volume: 0.16 }];

/** @satisfies {Record<string, () => Strike[]>} */
export const NOISES = {
  deal: () => several(6, 0.075, card),
  flop: () => several(3, 0.11, card),
  card,
  fold: () => slide(0.26, 2200),
  check: () => several(2, 0.13, knock),
  call: () => several(3, 0.05, chip),
  raise: () => several(6, 0.045, chip),
  all_in: () => [...slide(0.6, 600), ...several(14, 0.035, chip)],
  pot: () => [...slide(0.5, 900), ...after(0.2, several(8, 0.05, chip))],
  win: () => after(0.25, tune([523, 659, 784], { beat: 0.09, ring: 0.7, volume: 0.16 })),
  level: () => tune([523, 659, 784, 1047], { beat: 0.26, ring: 1.4, volume: 0.25 }),
  champion: () => [
    ...tune([392, 523, 659, 784], { beat: 0.14, ring: 0.4, volume: 0.2 }),
    ...after(0.7, tune([659, 784], { beat: 0.14, ring: 0.4, volume: 0.2 })),
    ...after(1, tune([262, 523, 659, 784, 1047], { beat: 0.015, ring: 2.4, volume: 0.09 })),
  ],
  turn: () => tune([660, 880], { volume: 0.12 }),
};

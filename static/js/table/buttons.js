/** Lists that are redrawn only when they change, so that a press or the keyboard's focus outlives each new state. */

import { element } from "./dom.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * @template Item
 * @param {Element} list
 * @param {Item[]} items Plain data, holding all that `draw` goes by.
 * @param {(item: Item) => Element} draw
 */
export function drawList(list, items, draw) {
  const key = JSON.stringify(items);
  if (drawn.get(list) === key) return;
  drawn.set(list, key);
  const focused = [...list.children].findIndex((child) => child.matches(":focus"));
  list.replaceChildren(...items.map(draw));
  const heir = list.children[focused];
  if (heir instanceof HTMLElement) heir.focus();
}

/**
 * A button that ignores the second half of a double tap, which may land on the button that has replaced the first.
 * @param {string} label
 * @param {string} style
 * @param {() => void} onPress
 */
export function button(label, style, onPress) {
  const made = element("button", `button ${style}`, label);
  made.type = "button";
  made.addEventListener("click", (click) => click.detail < 2 && onPress());
  return made;
}

/**
 * For a list that is being looked at: an item that has gone leaves its row behind, and a new one joins the end.
 * @template Item
 * @param {{item: Item}[]} rows As last drawn.
 * @param {Item[]} items Plain data.
 * @returns {{item: Item, gone: boolean}[]}
 */
export function keepPlaces(rows, items) {
  const present = new Set(items.map((item) => JSON.stringify(item)));
  const all = new Map([...rows.map(({ item }) => item), ...items].map((item) => [JSON.stringify(item), item]));
  return [...all].map(([key, item]) => ({ item, gone: !present.has(key) }));
}

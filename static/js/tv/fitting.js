/** Nobody scrolls a TV: a line that is too long gets smaller, and a list that is too long turns its own pages. */

import { gettext } from "../lib/words.js";
import { setText } from "../table/dom.js";

const PAGE_TIME = 7000;

/** @param {HTMLElement} line Its one child is scaled by `--fit`. */
export function fit(line) {
  line.style.removeProperty("--fit");
  const width = line.children[0].getBoundingClientRect().width;
  if (width > line.clientWidth) line.style.setProperty("--fit", String((0.98 * line.clientWidth) / width));
}

/**
 * @param {HTMLElement} list It is set in columns, so that what does not fit lies out of sight to its right.
 * @param {number} shownFor Milliseconds since the list appeared.
 */
export function turnPage(list, shownFor) {
  if (!list.clientWidth) return;
  const stride = list.getBoundingClientRect().width + Number.parseFloat(getComputedStyle(list).columnGap);
  const pages = Math.ceil(list.scrollWidth / stride);
  const page = Math.floor(shownFor / PAGE_TIME) % pages;
  list.style.setProperty("--turned", `${-page * stride}px`);
  const section = list.closest("section");
  const label = section && section.querySelector(".tv-page");
  if (label) setText(label, pages > 1 ? gettext("{page} of {pages}", { page: page + 1, pages }) : "");
}

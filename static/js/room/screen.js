/** Putting what the server has drawn on the remote, without moving anything under a finger. */

import { settle, survey } from "../lib/settling.js";
import { localizeTimes, updateCountdowns } from "../lib/times.js";

// The click comes a moment after the finger lifts.
const AFTER_A_PRESS_MS = 100;
const LONGEST_PRESS_MS = 3000;

/**
 * Each live part's markup as the server drew it, before times were rewritten or names filtered.
 * @type {Map<string, string>}
 */
const drawn = new Map();
let pressedUntil = 0;

export const frame = /** @type {HTMLDialogElement} */ (document.getElementById("sheet-frame"));

export function watchScreen() {
  document.addEventListener("pointerdown", () => {
    pressedUntil = performance.now() + LONGEST_PRESS_MS;
  });
  for (const name of ["pointerup", "pointercancel"]) {
    document.addEventListener(name, () => {
      pressedUntil = performance.now() + AFTER_A_PRESS_MS;
    });
  }
  document.addEventListener("input", filterNames);
}

/**
 * Replace the parts that have changed, and leave the rest with its focus and typed text.
 * @param {HTMLElement} fresh A new `#remote`.
 */
export async function update(fresh) {
  while (performance.now() < pressedUntil) await new Promise((resolve) => setTimeout(resolve, AFTER_A_PRESS_MS));
  const shown = /** @type {HTMLElement} */ (document.getElementById("remote"));
  const [focused, before] = [document.activeElement?.id, survey()];
  if (shown.dataset.stage === fresh.dataset.stage) {
    shown.dataset.seen = fresh.dataset.seen;
    for (const part of fresh.querySelectorAll("[data-live]")) {
      if (drawn.get(part.id) === part.outerHTML) continue;
      drawn.set(part.id, part.outerHTML);
      document.getElementById(part.id)?.replaceWith(part);
    }
  } else {
    drawn.clear();
    shown.replaceWith(fresh);
    scrollTo(0, 0);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  filterNames();
  localizeTimes();
  updateCountdowns();
  settle(before);
}

/** @param {HTMLElement} sheet */
export function showSheet(sheet) {
  const before = survey();
  frame.replaceChildren(sheet);
  if (!frame.open) frame.showModal();
  localizeTimes();
  settle(before);
}

export function clearFilters() {
  for (const input of filters()) input.value = "";
  filterNames();
}

function filters() {
  return /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input[data-filter]"));
}

function filterNames() {
  const onlyIn = document.querySelector("#only-in:checked");
  document.querySelector(".remote-players")?.classList.toggle("is-only-in", onlyIn !== null);
  for (const input of filters()) {
    const wanted = plain(input.value.trim());
    for (const item of document.querySelectorAll(`#${input.dataset.filter} [data-name]`)) {
      item.toggleAttribute("hidden", !plain(item.getAttribute("data-name") ?? "").includes(wanted));
    }
  }
}

/** @param {string} name */
function plain(name) {
  return name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

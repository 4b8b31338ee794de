/** Taps that are not yet dealt with, oldest first. All of a host's tabs on one game share them, and they outlast those. */

import { gettext } from "../lib/words.js";

/**
 * @typedef {object} Tap
 * @property {string} key The body holds it too, so sending a tap again does nothing.
 * @property {string} url
 * @property {string} body
 * @property {string} label What the host is told is waiting.
 * @property {number} at
 * @property {boolean} isUndo
 * @property {boolean} withdrawn It may have got through unanswered, so the server is told that it was dropped.
 */

const STORED_AS = `burncard.unsent.${document.getElementById("tap")?.dataset.outbox}`;
// After this long, what other hosts have recorded may well have happened later.
const LATE_MS = 30_000;

/**
 * Where storage is blocked or full, they last as long as the page.
 * @type {Tap[] | null}
 */
let unstored = null;

/** @returns {Tap[]} */
export function unsent() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(STORED_AS) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {() => void} listener Told when another tab has changed them. */
export function onChange(listener) {
  addEventListener("storage", ({ key }) => key === STORED_AS && listener());
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 * @param {Tap | null} asked The tap whose question this answers, and whose turn it takes.
 */
export function add(form, button, asked) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) fields.append(name, String(value));
  if (button.name) fields.append(button.name, button.value);
  fields.delete("csrfmiddlewaretoken");
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  fields.set("key", key);
  const deed =
    fields.get("name") ??
    button.dataset.deed ??
    button.getAttribute("aria-label") ??
    (button.querySelector("span") ?? button).textContent?.trim();
  const subject = form.dataset.tap;
  // Translators: a tap that has yet to be sent, such as "Ann: Knock out".
  const label = subject && deed ? gettext("{subject}: {deed}", { subject, deed }) : subject || deed || "";
  const isUndo = fields.get("do")?.startsWith("undo:") ?? false;
  const tap = { key, url: form.action, body: fields.toString(), label, at: Date.now(), isUndo, withdrawn: false };
  const others = unsent().filter((each) => each.key !== asked?.key);
  store(asked ? [{ ...tap, label: asked.label }, ...others] : [...others, tap]);
}

/** @param {Tap} tap */
export function bodyOf(tap) {
  if (tap.withdrawn) return `${tap.body}&withdrawn=yes`;
  return Date.now() - tap.at > LATE_MS ? `${tap.body}&late=yes` : tap.body;
}

/** @param {string} key */
export function withdraw(key) {
  store(unsent().map((tap) => (tap.key === key ? { ...tap, withdrawn: true } : tap)));
}

/**
 * False once it has been dealt with or withdrawn, here or in another tab.
 * @param {Tap} tap
 */
export function holds(tap) {
  return unsent().some((each) => each.key === tap.key && each.withdrawn === tap.withdrawn);
}

/** @param {Tap} tap */
export function remove(tap) {
  if (holds(tap)) store(unsent().filter((each) => each.key !== tap.key));
}

/** @param {Tap[]} taps */
function store(taps) {
  try {
    if (taps.length) localStorage.setItem(STORED_AS, JSON.stringify(taps));
    else localStorage.removeItem(STORED_AS);
    unstored = null;
  } catch {
    unstored = taps;
  }
}

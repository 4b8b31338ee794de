/** Taps that the server has not yet answered, oldest first. They outlast a reload of the page. */

import { gettext } from "../lib/words.js";

/**
 * @typedef {object} Tap
 * @property {string} url
 * @property {string} body It holds the tap's key, so sending it again does nothing.
 * @property {string} label What the host is told is waiting.
 */

const STORED_AS = "burncard.unsent";

/** @type {Tap[]} */
const taps = load();

/** @returns {readonly Tap[]} */
export function unsent() {
  return taps;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
export function add(form, button) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) fields.append(name, String(value));
  if (button.name) fields.append(button.name, button.value);
  fields.delete("csrfmiddlewaretoken");
  fields.set("key", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const deed =
    fields.get("name") ??
    button.getAttribute("aria-label") ??
    (button.querySelector("span") ?? button).textContent?.trim();
  const subject = form.dataset.tap;
  // Translators: a tap that has yet to be sent, such as "Ann: Knock out".
  const label = subject && deed ? gettext("{subject}: {deed}", { subject, deed }) : subject || deed || "";
  taps.push({ url: form.action, body: fields.toString(), label });
  store();
}

/** @param {readonly Tap[]} done */
export function remove(done) {
  taps.splice(0, taps.length, ...taps.filter((tap) => !done.includes(tap)));
  store();
}

function load() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED_AS) ?? "[]");
  } catch {
    return [];
  }
}

function store() {
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify(taps));
  } catch {
    // Where storage is blocked, they last as long as the page.
  }
}

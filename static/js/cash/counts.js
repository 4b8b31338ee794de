/** The final counts: saved as they are typed, and filled in as another host types theirs. */

import { patiently } from "../lib/patience.js";

const AFTER_TYPING_MS = 400;
const REFRESH_MS = 3000;
const GIVE_UP_MS = 10_000;

/** @typedef {{ saved: Record<string, string>, errors: Record<string, string>, tally: string }} Reply */

const form = /** @type {HTMLFormElement} */ (document.getElementById("counts"));
const tally = /** @type {HTMLElement} */ (document.getElementById("tally"));
const unsaved = /** @type {HTMLElement} */ (document.getElementById("unsaved"));
const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll('input[name^="count_"]'))];

let timer = 0;
let sending = false;
let leaving = false;
let shownTally = "";

/** @param {HTMLInputElement} field Its twin holds the text that the server has already been given. */
function twinOf(field) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(`was_${field.name}`));
}

function hasUnsaved() {
  return fields.some((field) => field.value !== twinOf(field).value);
}

/** @param {number} delay */
function saveIn(delay) {
  clearTimeout(timer);
  timer = window.setTimeout(save, delay);
}

/** One request at a time, so that an older figure never lands on a newer one. */
async function save() {
  if (leaving) return;
  if (sending || form.hasAttribute("aria-busy")) return saveIn(AFTER_TYPING_MS);
  sending = true;
  try {
    await patiently(GIVE_UP_MS, send);
    unsaved.hidden = true;
  } catch {
    unsaved.hidden = false;
  }
  sending = false;
  saveIn(unsaved.hidden && hasUnsaved() ? AFTER_TYPING_MS : REFRESH_MS);
}

/** @param {AbortSignal} signal */
async function send(signal) {
  const sent = new FormData(form);
  const headers = { Accept: "application/json" };
  const response = await fetch(location.pathname, { method: "POST", body: sent, headers, keepalive: true, signal });
  if (!response.redirected) return show(await response.json(), sent);
  leaving = true;
  location.assign(response.url);
}

/**
 * @param {Reply} reply
 * @param {FormData} sent
 */
function show(reply, sent) {
  for (const field of fields) {
    const error = reply.errors[field.name] ?? "";
    twinOf(field).value = String(sent.get(field.name));
    if (!error && field.value === twinOf(field).value && field !== document.activeElement) {
      field.value = twinOf(field).value = reply.saved[field.name] ?? "";
    }
    field.setAttribute("aria-invalid", String(Boolean(error)));
    field.setAttribute("aria-describedby", `${field.id}_error`);
    document.getElementById(`${field.id}_error`)?.replaceChildren(error);
  }
  if (reply.tally !== shownTally) tally.innerHTML = shownTally = reply.tally;
  const samePlayers = Object.keys(reply.saved).join() === fields.map((field) => field.name).join();
  if (!samePlayers && !hasUnsaved() && !form.querySelector("input:focus")) location.assign(location.pathname);
}

form.addEventListener("input", () => saveIn(AFTER_TYPING_MS));
form.addEventListener("change", save);
form.addEventListener("keydown", (event) => {
  const next = fields.find((_, index) => fields[index - 1] === event.target);
  if (event.key === "Enter" && next) {
    event.preventDefault();
    next.focus();
  }
});
saveIn(REFRESH_MS);

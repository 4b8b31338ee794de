/** The final counts: saved as they are typed, and filled in as another host types theirs. */

import { patiently } from "../lib/patience.js";
import { gettext } from "../lib/words.js";

const AFTER_TYPING_MS = 400;
const REFRESH_MS = 3000;
const GIVE_UP_MS = 10_000;

/** @typedef {Record<string, string>} ByField */
/** @typedef {{ saved: ByField, versions: ByField, refused: ByField, errors: ByField, tally: string }} Reply */

const form = /** @type {HTMLFormElement} */ (document.getElementById("counts"));
const tally = /** @type {HTMLElement} */ (document.getElementById("tally"));
const unsaved = /** @type {HTMLElement} */ (document.getElementById("unsaved"));
const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll('input[name^="count_"]'))];
/** @type {Map<HTMLInputElement, string>} Why a figure was taken away. It shows until the host types another. */
const notes = new Map();

let timer = 0;
let sending = false;
let leaving = false;
let shownTally = "";

/** @param {HTMLInputElement} field Its twin holds the text that the server has already been given. */
function twinOf(field) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(`was_${field.name}`));
}

/** @param {HTMLInputElement} field */
function versionOf(field) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(`saw_${field.name}`));
}

/** An answer may be lost, and the server must not then take this page's own figure for another host's. */
function rememberSent() {
  for (const { name, value } of fields.filter((field) => field.value !== twinOf(field).value)) {
    const known = new FormData(form).getAll(`sent_${name}`).includes(value);
    if (!known)
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: `sent_${name}`, value }));
  }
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
  rememberSent();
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
  for (const answered of form.querySelectorAll('input[name^="sent_"]')) answered.remove();
  for (const field of fields) {
    const saved = reply.saved[field.name] ?? "";
    const version = reply.versions[field.name] ?? "";
    const outdated = field.name in reply.refused || version !== versionOf(field).value;
    twinOf(field).value = String(sent.get(field.name));
    versionOf(field).value = version;
    if (outdated && field.value && field.value !== saved) {
      notes.set(field, reply.refused[field.name] ?? gettext("Their figures have changed. Count them again."));
      field.blur(); // Or the rest of a figure that is being typed would be taken for the whole.
    }
    if (!outdated && !field.value && saved) notes.delete(field);
    const error = notes.get(field) ?? reply.errors[field.name] ?? "";
    const atRest =
      !(field.name in reply.errors) && field.value === twinOf(field).value && field !== document.activeElement;
    if (outdated || atRest) field.value = twinOf(field).value = saved;
    field.setAttribute("aria-invalid", String(Boolean(error)));
    field.setAttribute("aria-describedby", `${field.id}_error`);
    document.getElementById(`${field.id}_error`)?.replaceChildren(error);
  }
  if (reply.tally !== shownTally) tally.innerHTML = shownTally = reply.tally;
  const samePlayers = Object.keys(reply.saved).join() === fields.map((field) => field.name).join();
  if (!samePlayers && !hasUnsaved() && !form.querySelector("input:focus")) location.assign(location.pathname);
}

form.addEventListener("input", (event) => {
  notes.delete(/** @type {HTMLInputElement} */ (event.target));
  saveIn(AFTER_TYPING_MS);
});
form.addEventListener("change", save);
form.addEventListener("keydown", (event) => {
  const next = fields.find((_, index) => fields[index - 1] === event.target);
  if (event.key === "Enter" && next) {
    event.preventDefault();
    next.focus();
  }
});
saveIn(REFRESH_MS);

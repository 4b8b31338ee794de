/** On any other page: a bar that calls you to your table. It polls, since a socket would count as sitting there. */

import { clock } from "../lib/format.js";
import { patiently } from "../lib/patience.js";
import { setting } from "../lib/settings.js";
import { gettext } from "../lib/words.js";
import { Attention, OCCASIONS, showTitle } from "./attention.js";
import { wakeSound } from "./chime.js";
import { ServerClock } from "./clock.js";
import { part, setText, showText } from "./dom.js";
import { SETTLE_MS } from "./offer.js";

/** @typedef {{key: string, kind: keyof typeof OCCASIONS, ends_at: number | null, game: string, url: string}} Alert */
/** @typedef {{now: number, alerts: Alert[], again_in: number | null}} Answer */

const TICK_MS = 250;
const PATIENCE_MS = 8000;
const RETRY_MS = 5000;

const root = /** @type {HTMLElement} */ (document.getElementById("table-alert"));
const bar = part(root, "alert-bar", HTMLElement);
const spoken = part(root, "alert-spoken", HTMLElement);
const attention = new Attention();
const serverClock = new ServerClock();

/** @type {Alert[]} */
let alerts = [];
/** @type {string[]} */
let dismissed = [];
/** @type {string | undefined} */
let shownKey;
let settling = 0;
let asking = false;

async function poll() {
  asking = true;
  /** @type {number | null} */
  let againIn = RETRY_MS;
  try {
    const askedAt = performance.now();
    const answer = await patiently(PATIENCE_MS, ask);
    serverClock.hear(answer.now, performance.now() - askedAt);
    ({ alerts, again_in: againIn } = answer);
    dismissed = dismissed.filter((key) => alerts.some((alert) => alert.key === key));
  } catch {
    // What is on show runs out by its own clock.
  }
  draw();
  if (againIn === null) asking = false;
  else setTimeout(poll, againIn);
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
async function ask(signal) {
  const response = await fetch(root.dataset.url ?? "", { signal, redirect: "manual" });
  const signedOut = response.type === "opaqueredirect";
  return signedOut ? { now: serverClock.now(), alerts: [], again_in: null } : response.json();
}

function draw() {
  const now = serverClock.now();
  const alert = alerts.find(({ key, ends_at }) => !dismissed.includes(key) && (ends_at ?? Infinity) > now);
  const time = alert?.ends_at ? clock(alert.ends_at - now) : null;
  // A modal dialog covers all that is outside it, and hides it from screen readers.
  const home = (alert && [...document.querySelectorAll("dialog[open]")].pop()) || document.body;
  if (root.parentElement !== home) home.prepend(root);
  if (alert?.key !== shownKey) {
    shownKey = alert?.key;
    if (alert) show(alert, time);
    else hide();
  }
  if (!alert) return;
  showText(part(root, "alert-time", HTMLElement), time);
  showTitle(); // A part of the page that refreshes itself brings the plain title back.
}

/**
 * @param {Alert} alert
 * @param {string | null} time
 */
function show({ kind, game, url }, time) {
  const occasion = OCCASIONS[kind];
  setText(part(root, "alert-heading", HTMLElement), occasion.title);
  setText(part(root, "alert-game", HTMLElement), game);
  part(root, "alert-link", HTMLAnchorElement).href = url;
  const where = time
    ? gettext("Go to the table of {game} within {time}.", { game, time })
    : gettext("Go to the table of {game}.", { game });
  spoken.replaceChildren(`${occasion.spoken} ${where}`);
  attention.ask(occasion, game);
  bar.hidden = false;
  document.documentElement.classList.add("has-table-alert");
  settle("is-coming");
}

function hide() {
  spoken.replaceChildren();
  attention.release();
  settle("is-going");
}

/** @param {"is-coming" | "is-going"} change */
function settle(change) {
  clearTimeout(settling);
  bar.classList.remove("is-coming", "is-going");
  bar.classList.add(change);
  settling = window.setTimeout(() => {
    bar.classList.remove(change);
    bar.hidden = change === "is-going";
    document.documentElement.classList.toggle("has-table-alert", !bar.hidden);
  }, SETTLE_MS);
}

part(root, "alert-dismiss", HTMLButtonElement).addEventListener("click", () => {
  if (shownKey) dismissed.push(shownKey);
  draw();
});
if (setting("sound")) wakeSound(); // Some browsers count the tap that led to this page.
setInterval(draw, TICK_MS);
document.addEventListener("htmx:afterSwap", () => asking || poll()); // It may have brought a new game.
if ("asks" in root.dataset) poll();

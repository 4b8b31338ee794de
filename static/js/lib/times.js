/** Times in the viewer's own zone, and countdowns that follow the server's clock. */

import { clock, reader } from "./format.js";
import { steadyNow } from "./steady-time.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  datetime: { dateStyle: "medium", timeStyle: "short" },
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
  event: {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  },
};
// Digits are Latin, as in every other number.
const LOCALE = reader.locale && `${reader.locale}-u-nu-latn`;
const TICK_MS = 250;

/**
 * How far this page's time was behind the server's when each countdown arrived.
 * @type {WeakMap<HTMLElement, {serverNow: number, behind: number, ended: boolean}>}
 */
const countdowns = new WeakMap();

/** Such as Europe/London, or nothing where the browser does not say. */
export function deviceZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}

/**
 * As the value of a `datetime-local` field, in this device's zone.
 * @param {Date} moment
 */
export function typedTime(moment) {
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/**
 * @param {Date} moment
 * @param {string} style One of `STYLES`.
 */
export function localTime(moment, style) {
  return moment.toLocaleString(LOCALE, STYLES[style]);
}

/** Rewrite every `<time datetime>` that names a moment. */
export function localizeTimes() {
  for (const time of document.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    if (time.dateTime.includes("T") && !Number.isNaN(moment.getTime())) {
      time.textContent = localTime(moment, time.dataset.style ?? "datetime");
    }
  }
}

/** Bring every `[data-countdown]` up to date. */
export function updateCountdowns() {
  for (const element of document.querySelectorAll("[data-countdown]")) {
    if (element instanceof HTMLElement) updateCountdown(element);
  }
}

export function startCountdowns() {
  updateCountdowns();
  setInterval(updateCountdowns, TICK_MS);
}

/** @param {HTMLElement} element */
function updateCountdown(element) {
  const serverNow = Number(element.dataset.serverNow);
  let countdown = countdowns.get(element);
  if (countdown?.serverNow !== serverNow) {
    countdown = { serverNow, behind: serverNow - steadyNow(), ended: false };
    countdowns.set(element, countdown);
  }
  const endsAt = Number(element.dataset.endsAt);
  const left = endsAt - (steadyNow() + countdown.behind);
  if (Number.isNaN(left)) return;
  const text = clock(left);
  if (element.textContent !== text) element.textContent = text;
  // One that arrives already over stays silent, or a page that refreshes on the event would do so in a loop.
  if (left <= 0 && endsAt > serverNow && !countdown.ended) {
    countdown.ended = true;
    element.dispatchEvent(new CustomEvent("countdown-end", { bubbles: true }));
  }
}

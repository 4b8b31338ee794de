/** The host's remote. Taps and refreshes go out one at a time, so answers come in order and no tap is dropped. */

import { patiently } from "../lib/patience.js";
import * as outbox from "./outbox.js";
import { clearFilters, frame, showSheet, update, watchScreen } from "./screen.js";
import { showWaiting } from "./waiting.js";

const REFRESH_MS = 2000;
const PATIENCE_MS = 8000;

let wake = () => {};
let connected = true;
/**
 * It stays in the outbox until the host has dealt with its refusal, in this tab or another, and later taps wait.
 * @type {outbox.Tap | null}
 */
let refused = null;

/**
 * The page at `url`, or null if the server did not give one.
 * @param {string} url
 * @param {string} [body] To post.
 */
async function request(url, body) {
  const token = /** @type {HTMLInputElement} */ (document.querySelector("#tap [name=csrfmiddlewaretoken]")).value;
  const headers = { "Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": token };
  return patiently(PATIENCE_MS, async (signal) => {
    const response = await fetch(url, { signal, ...(body && { method: "POST", headers, body }) });
    // Such as for a host who is no longer an organizer: the server's own page says why.
    if (!body && [403, 404].includes(response.status)) location.reload();
    if (!response.ok) return null;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const [remote, sheet] = [page.getElementById("remote"), page.getElementById("room-sheet")];
    return { remote, sheet, isHere: new URL(response.url).pathname === location.pathname };
  }).catch(() => null);
}

function report() {
  showWaiting(
    connected,
    outbox.unsent().filter((tap) => !tap.withdrawn && tap.key !== refused?.key),
  );
}

/** Send the oldest tap or, with none, ask how things stand. */
async function exchange() {
  const tap = refused ? undefined : outbox.unsent()[0];
  const answer = await request(tap?.url ?? location.href, tap && outbox.bodyOf(tap));
  connected = Boolean(answer?.remote || answer?.sheet);
  // Cancelled, or signed out. A tap is kept for when the host is back.
  if (answer && !connected) return location.reload();
  if (answer?.remote && answer.isHere) await update(answer.remote);
  if (tap && answer?.sheet && outbox.holds(tap)) {
    refused = tap;
    showSheet(answer.sheet);
  } else {
    if (tap && answer) outbox.remove(tap);
    if (frame.querySelector("form[aria-busy]") && !(answer && outbox.unsent().length)) {
      frame.close();
      clearFilters();
    }
  }
  report();
  if (connected) await followClock();
}

/** A sheet that is about the clock is drawn again when the level changes under it. */
async function followClock() {
  const form = frame.querySelector("form[data-follows]:not([aria-busy])");
  if (!(form instanceof HTMLFormElement) || new FormData(form).get("level_seen") === seen().get("level_seen")) return;
  const answer = await request(`${form.dataset.follows}?${seen()}`);
  if (answer?.sheet && form.isConnected && !form.hasAttribute("aria-busy")) showSheet(answer.sheet);
}

async function keepCurrent() {
  for (;;) {
    const idle = document.hidden && !outbox.unsent().length;
    if (!idle) await exchange();
    if (connected && outbox.unsent().length && !refused) continue;
    await new Promise((resolve) => {
      wake = () => resolve(null);
      setTimeout(wake, REFRESH_MS);
    });
  }
}

/** @param {HTMLAnchorElement} link */
async function openSheet(link) {
  link.setAttribute("aria-busy", "true");
  const answer = await request(`${link.href}?${seen()}`);
  link.removeAttribute("aria-busy");
  connected = answer !== null;
  report();
  if (answer?.sheet && (!frame.open || frame.contains(link))) showSheet(answer.sheet);
  else wake();
}

/** What the page shows, as the fields that tell the server. */
function seen() {
  return new URLSearchParams(document.getElementById("remote")?.dataset.seen);
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const link = event.target.closest("a[data-sheet]");
  if (link instanceof HTMLAnchorElement) {
    event.preventDefault();
    openSheet(link);
  } else if (event.target.closest("[data-close-sheet]")) {
    event.preventDefault();
    frame.close();
  } else if (event.target instanceof HTMLButtonElement && "drops" in event.target.dataset) {
    outbox.withdraw(event.target.value);
    report();
  }
});

// On the body, so that it comes before the guard of forms that leave the page.
document.body.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && "tap" in form.dataset && submitter instanceof HTMLButtonElement)) return;
  event.preventDefault();
  if (frame.contains(form)) form.setAttribute("aria-busy", "true");
  else {
    for (const [name, value] of seen()) /** @type {HTMLInputElement} */ (form.elements.namedItem(name)).value = value;
  }
  outbox.add(form, submitter, refused);
  refused = null;
  report();
  wake();
});

frame.addEventListener("close", () => {
  if (frame.open) return;
  frame.replaceChildren();
  if (refused) outbox.remove(refused);
  refused = null;
  wake();
});
outbox.onChange(() => {
  if (refused && !outbox.holds(refused)) frame.close();
  report();
});
document.addEventListener("visibilitychange", () => wake());

report();
watchScreen();
keepCurrent();

/** The host's remote. Taps and refreshes go out one at a time, so answers come in order and no tap is dropped. */

import { patiently } from "../lib/patience.js";
import * as outbox from "./outbox.js";
import { clearFilters, frame, showConnection, showSheet, update, watchScreen } from "./screen.js";

const REFRESH_MS = 2000;
const PATIENCE_MS = 8000;

let wake = () => {};
// A refusal stays on the screen until the host has dealt with it, and later taps wait.
let refused = false;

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

/** @param {boolean} connected */
function report(connected) {
  showConnection(
    connected,
    outbox.unsent().map((tap) => tap.label),
  );
}

/** Send the oldest tap or, with none, ask how things stand. Returns whether the server answered. */
async function exchange() {
  const tap = refused ? undefined : outbox.unsent()[0];
  const answer = await request(tap?.url ?? location.href, tap?.body);
  if (answer && !answer.remote && !answer.sheet) {
    // Cancelled, or signed out. A tap is kept for when the host is back.
    location.reload();
    return false;
  }
  if (tap && answer) outbox.remove([tap]);
  if (answer?.remote && answer.isHere) await update(answer.remote);
  if (answer?.sheet) {
    refused = true;
    showSheet(answer.sheet);
  } else if (frame.querySelector("form[aria-busy]") && !(answer && outbox.unsent().length)) {
    frame.close();
    clearFilters();
  }
  report(answer !== null);
  return answer !== null;
}

async function keepCurrent() {
  for (;;) {
    const idle = document.hidden && !outbox.unsent().length;
    if (!idle && (await exchange()) && outbox.unsent().length && !refused) continue;
    await new Promise((resolve) => {
      wake = () => resolve(null);
      setTimeout(wake, REFRESH_MS);
    });
  }
}

/** @param {HTMLAnchorElement} link */
async function openSheet(link) {
  link.setAttribute("aria-busy", "true");
  const answer = await request(`${link.href}?seen=${seen()}`);
  link.removeAttribute("aria-busy");
  report(answer !== null);
  if (answer?.sheet && !frame.open) showSheet(answer.sheet);
  else wake();
}

function seen() {
  return document.getElementById("remote")?.dataset.seen ?? "";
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
  } else if (event.target.id === "give-up") {
    outbox.remove([...outbox.unsent()]);
    report(false);
  }
});

// On the body, so that it comes before the guard of forms that leave the page.
document.body.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && "tap" in form.dataset && submitter instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const seenField = /** @type {HTMLInputElement} */ (form.elements.namedItem("seen"));
  if (frame.contains(form)) form.setAttribute("aria-busy", "true");
  else seenField.value = seen();
  outbox.add(form, submitter);
  refused = false;
  wake();
});

frame.addEventListener("close", () => {
  if (frame.open) return;
  frame.replaceChildren();
  refused = false;
  wake();
});
document.addEventListener("visibilitychange", () => wake());

watchScreen();
keepCurrent();

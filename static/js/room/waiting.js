/** Showing the taps that have yet to get through. The latest takes the dock, since that is what Undo should undo. */

import { settle, survey } from "../lib/settling.js";
import { gettext } from "../lib/words.js";

const [notice, text, list, dock, latest, undo] = [
  "connection",
  "unsent",
  "unsent-taps",
  "waiting",
  "waiting-tap",
  "undo-waiting",
].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

let shown = "";

/**
 * @param {boolean} connected
 * @param {import("./outbox.js").Tap[]} taps
 */
export function showWaiting(connected, taps) {
  const state = JSON.stringify([connected, taps.map((tap) => tap.key)]);
  if (state === shown) return;
  shown = state;
  const before = survey();
  notice.hidden = connected;
  text.textContent = taps.length ? gettext("Not sent yet, and still trying:") : gettext("This may be out of date.");
  list.replaceChildren(...taps.map(row));
  const last = taps[taps.length - 1];
  dock.hidden = !last;
  document.body.classList.toggle("has-waiting", Boolean(last));
  latest.textContent = last?.label ?? "";
  undo.setAttribute("value", last?.key ?? "");
  // An impatient second tap on Undo must not call the first one off.
  undo.hidden = !last || last.isUndo;
  settle(before);
}

/** @param {import("./outbox.js").Tap} tap */
function row({ key, label }) {
  const [item, name, drop] = ["li", "span", "button"].map((tag) => document.createElement(tag));
  Object.assign(name, { className: "grow", textContent: label });
  Object.assign(drop, { type: "button", className: "button", value: key, textContent: gettext("Drop") });
  drop.setAttribute("aria-label", gettext("Drop: {tap}", { tap: label }));
  drop.dataset.drops = "";
  item.append(name, " ", drop);
  return item;
}

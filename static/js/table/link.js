/** The page's one connection to its table. Whatever comes over it is also announced on `document`. */

import { Connection } from "./connection.js";
import { part } from "./dom.js";

/** @type {(name: string, detail: unknown) => unknown} */
const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));

export const connection = new Connection(`/ws/tables/${part(document, "page", HTMLElement).dataset.table}/`, {
  onState: (state) => announce("state", state),
  onFrame: (frame) => announce("frame", frame),
  onLink: (link) => announce("link", link),
  onRefused: (message) => announce("refused", message),
});

/**
 * @typedef {object} News
 * @property {import("./types.js").State} state As it arrives, which may be ahead of what the table shows.
 * @property {{type: string} & Record<string, any>} frame Any frame but a state.
 * @property {import("./connection.js").Link} link
 * @property {string} refused Why an action was refused.
 */

/**
 * @template {keyof News} Name
 * @param {Name} name
 * @param {(detail: News[Name]) => void} listener
 */
export function onTable(name, listener) {
  document.addEventListener(`table:${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** A new online game's button says what it will do, which depends on whether a time is set. */

import { gettext } from "../lib/words.js";

const startsAt = /** @type {HTMLInputElement} */ (document.getElementById("id_starts_at"));
const button = /** @type {HTMLElement} */ (document.getElementById("save"));

function label() {
  button.textContent = startsAt.value ? gettext("Schedule the game") : gettext("Open the table");
}

startsAt.addEventListener("input", label);
label();

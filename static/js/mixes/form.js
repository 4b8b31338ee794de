/** A game's form follows the game that is chosen: its usual betting, the list of a mix, and the seats that the deck serves. */

import { ngettext } from "../lib/words.js";

const mix = /** @type {HTMLElement} */ (document.getElementById("mix"));
const note = /** @type {HTMLElement} */ (document.getElementById("fewer-seats"));
const game = /** @type {HTMLSelectElement} */ (document.getElementById("id_variant"));
const limit = /** @type {HTMLSelectElement} */ (document.getElementById("id_limit"));
const size = /** @type {HTMLInputElement} */ (document.getElementById(mix.dataset.size ?? ""));
const rows = [...mix.querySelectorAll("select")];

/** @type {Record<string, {limit: string, seats: [number, number]} | undefined>} Seats with one board, and with two. */
const VARIANTS = JSON.parse(mix.dataset.variants ?? "{}");

let seatsWanted = size.value;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement | null} */ (document.getElementById(`id_${name}`));

/**
 * @param {string} code A variant's name, with or without its betting.
 * @param {boolean | undefined} doubleBoard
 */
function seatsIn(code, doubleBoard) {
  return VARIANTS[code.split("/")[0] ?? ""]?.seats[doubleBoard ? 1 : 0] ?? Number.POSITIVE_INFINITY;
}

function mostSeats() {
  const games = mix.hidden ? [game.value] : rows.map((row) => row.value);
  const always = field("double_board")?.checked;
  const bombGame = field("bomb_game")?.value;
  const bombs = field("bomb_pots")?.checked ? (bombGame ? [bombGame] : games) : [];
  return Math.min(
    ...games.map((code) => seatsIn(code, always)),
    ...bombs.map((code) => seatsIn(code, always || field("bomb_double_board")?.checked)),
  );
}

function fitSeats() {
  if (size.disabled) return;
  const most = mostSeats();
  note.hidden = !(Number(seatsWanted) > most);
  size.value = note.hidden ? seatsWanted : String(most);
  if (note.hidden) return;
  note.textContent = ngettext(
    "A table now has {count} seat, since the deck serves no more in this game.",
    "A table now has {count} seats, since the deck serves no more in this game.",
    most,
  );
}

function showWhatApplies() {
  mix.hidden = game.value in VARIANTS;
  game.parentElement?.classList.toggle("is-whole-row", game.selectedIndex > 0);
  limit.parentElement?.toggleAttribute("hidden", !mix.hidden);
  const lastFilled = rows.map((row) => Boolean(row.value)).lastIndexOf(true);
  for (const [index, row] of rows.entries()) row.hidden = index > Math.max(lastFilled + 1, 1);
}

/** An empty mix starts from the first two variants. */
function suggest() {
  const variant = VARIANTS[game.value];
  if (variant) limit.value = variant.limit;
  if (variant || rows.some((row) => row.value)) return;
  const usual = Object.entries(VARIANTS).map(([name, each]) => `${name}/${each?.limit}`);
  for (const [index, row] of rows.slice(0, 2).entries()) row.value = usual[index] ?? "";
}

game.form?.addEventListener("change", ({ target }) => {
  if (target === game) suggest();
  if (target === size) seatsWanted = size.value;
  showWhatApplies();
  fitSeats();
});
showWhatApplies();

/** A person's own settings, kept in this browser. Importing this applies the theme and the deck to the page. */

/**
 * @typedef {object} Settings
 * @property {string} theme "auto", "light" or "dark".
 * @property {boolean} four_colours
 * @property {boolean} big_blinds
 * @property {boolean} sound
 * @property {boolean} table_sounds
 * @property {number} volume From 0 to 100.
 * @property {boolean} notify
 * @property {boolean} hide_cards
 * @property {boolean} just_cards
 */

/** @type {Settings} */
const DEFAULTS = {
  theme: "auto",
  four_colours: false,
  big_blinds: false,
  sound: true,
  table_sounds: true,
  volume: 70,
  notify: false,
  hide_cards: false,
  just_cards: false,
};
const KEY = "settings";

/** @returns {Partial<Settings>} */
function stored() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

let chosen = stored();

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @returns {Settings[Name]}
 */
export function setting(name) {
  return chosen[name] ?? DEFAULTS[name];
}

/** Whether others in the room can see or hear this device, so that your cards are shown only when you ask. */
export const hidesCards = () => setting("hide_cards") || setting("just_cards");

/**
 * Fires `settings:change` on the document, as a choice made in another tab also does.
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {Settings[Name]} value
 */
export function choose(name, value) {
  chosen[name] = value;
  try {
    localStorage.setItem(KEY, JSON.stringify(chosen));
  } catch {
    // A browser may refuse storage. The choice then lasts as long as the page.
  }
  changed();
}

function apply() {
  const { dataset } = document.documentElement;
  if (setting("theme") === "auto") delete dataset.theme;
  else dataset.theme = setting("theme");
  if (setting("four_colours")) dataset.deck = "four";
  else delete dataset.deck;
}

function changed() {
  apply();
  document.dispatchEvent(new Event("settings:change", { bubbles: true }));
}

addEventListener("storage", ({ key }) => {
  if (key !== KEY && key !== null) return;
  chosen = stored();
  changed();
});
apply();

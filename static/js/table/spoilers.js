/**
 * A phone that wakes in the middle of an all-in is sent the finished hand, which the shared screen is still dealing
 * out. With just your cards showing, that state and those after it wait until the screen has told the result.
 */

import { setting } from "../lib/settings.js";
import { scenesFor } from "./scenes.js";

/** @import { State } from "./types.js" */

/**
 * How much longer a page that was there all along takes to reach this state, in milliseconds.
 * @param {State} state
 */
function timeToResult(state) {
  const events = /** @type {(State["events"][number] & {at: number})[]} */ (state.events);
  const paid = events.find((event) => event.type === "won");
  if (!paid || !state.catch_up) return 0;
  const scenes = scenesFor(state, { ...state, catch_up: false, events: events.filter(({ at }) => at === paid.at) });
  return scenes.reduce((end, scene) => end + scene.lasts, paid.at) - state.now;
}

/**
 * @param {HTMLElement} page
 * @param {(state: State) => void} play
 * @returns {(state: State) => void}
 */
export function withoutSpoilers(page, play) {
  /** @type {State[]} */
  const held = [];
  let timer = 0;
  const release = () => {
    clearTimeout(timer);
    page.classList.remove("awaits-screen");
    for (const state of held.splice(0)) play(state);
  };
  return (state) => {
    if (held.length && held[0].hand?.number !== state.hand?.number) release();
    if (held.push(state) > 1) return;
    const wait = setting("just_cards") ? timeToResult(state) : 0;
    if (wait <= 0) return release();
    page.classList.add("awaits-screen");
    timer = window.setTimeout(release, wait);
  };
}

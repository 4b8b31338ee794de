/** The clock for a TV. It counts by itself, and the server only corrects it. */

import { part } from "../table/dom.js";
import { Bell } from "./bell.js";
import { Controls } from "./controls.js";
import { Feed } from "./feed.js";
import { read } from "./schedule.js";
import { Screen } from "./screen.js";

const TICK = 200;

const root = part(document, "screen", HTMLElement);
const stalled = part(document, "stalled", HTMLElement);
const firstState = /** @type {HTMLScriptElement} */ (document.getElementById("state"));
const feed = new Feed(root.dataset.source || "", JSON.parse(firstState.text));
const screen = new Screen(root);
const bell = new Bell();
const controls = new Controls(root);

/** The face is in sight only while it is being drawn, so that a time which has stopped is never taken for true. */
function tick() {
  try {
    showFace(true);
    draw();
  } catch (error) {
    showFace(false);
    throw error;
  }
}

/** @param {boolean} shown */
function showFace(shown) {
  root.hidden = !shown;
  stalled.hidden = shown;
}

function draw() {
  const { state } = feed;
  const reading = read(state, feed.now());
  screen.show(state, reading, feed.offline);
  bell.hear(reading, state.status === "running");
  controls.show(state.status);
}

setInterval(tick, TICK);
feed.follow(tick);
tick();

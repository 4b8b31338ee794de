/** A hand's replayer. The server sends a whole view for each step, so all that happens here is choosing one. */

import { gettext, pgettext } from "../lib/words.js";
import { element, part, setText } from "../table/dom.js";
import { Felt } from "../table/felt.js";
import { setCurrency } from "../table/format.js";
import { Motion } from "../table/motion.js";
import { potElement } from "./pots.js";

const linkedToAStep = new URLSearchParams(location.search).has("step");

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {{text: string, trouble?: boolean}[]} notes
 * @property {import("../table/types.js").View} view
 * @property {import("../table/types.js").HandEvent[]} events
 * @property {import("./pots.js").Pot[]} pots
 */

const STEP_MS = 1400;
// Safari throws when a page rewrites its address too often, as dragging the slider would.
const ADDRESS_MS = 200;

/** @type {{currency: import("../lib/format.js").Currency | null, steps: Step[]}} */
const { currency, steps } = JSON.parse(document.getElementById("replay-steps")?.textContent ?? "");
const last = steps.length - 1;
const root = part(document, "replay", HTMLElement);
root.hidden = false;
setCurrency(currency);

const felt = new Felt(part(root, "stage", HTMLElement));
felt.peeking = true; // The setting that hides your cards is for a hand in play.
const motion = new Motion(felt);
const slider = part(root, "slider", HTMLInputElement);
const back = part(root, "back", HTMLButtonElement);
const forward = part(root, "forward", HTMLButtonElement);
const playButton = part(root, "play", HTMLButtonElement);
const marks = [...part(root, "marks", HTMLElement).querySelectorAll("button")];

let at = 0;
let playing = 0;
let addressTimer = 0;

/** @param {number} wanted Counted from 0. People, and the address, count from 1. */
function show(wanted) {
  const index = Math.max(0, Math.min(last, wanted));
  const step = steps[index];
  if (!step) return;
  felt.render(step.view);
  felt.tick(0); // No view has a deadline, so this puts the countdowns away.
  motion.play(step.view, index === at + 1 ? step.events : []);
  at = index;

  setText(part(root, "text", HTMLElement), step.text);
  setText(part(root, "count", HTMLElement), gettext("Step {step} of {steps}", { step: at + 1, steps: steps.length }));
  const notes = step.notes.map(({ text, trouble }) => element("span", trouble ? "badge error" : "badge", text));
  part(root, "notes", HTMLElement).replaceChildren(...notes);
  part(root, "pots", HTMLElement).replaceChildren(...step.pots.map(potElement));
  slider.value = String(at + 1);
  // Not `disabled`, which would drop the keyboard's focus at either end.
  back.setAttribute("aria-disabled", String(at === 0));
  forward.setAttribute("aria-disabled", String(at === last));
  const current = marks.filter((mark) => Number(mark.dataset.step) <= at).pop();
  for (const mark of marks) mark.setAttribute("aria-pressed", String(mark === current));
  part(root, "link", HTMLElement).dataset.copy = `${root.dataset.address}?step=${at + 1}`;
}

/** @param {number} index */
function move(index) {
  show(index);
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, "", `?step=${at + 1}`), ADDRESS_MS);
}

function pause() {
  clearInterval(playing);
  playing = 0;
  setText(playButton, pgettext("replay", "Play"));
}

/** @param {number} index */
function goTo(index) {
  pause();
  move(index);
}

function playOrPause() {
  if (playing) return pause();
  /** @param {number} index */
  const advance = (index) => (index < last ? move(index) : goTo(last));
  playing = window.setInterval(() => advance(at + 1), STEP_MS);
  setText(playButton, pgettext("replay", "Pause"));
  advance(at === last ? 0 : at + 1);
}

back.addEventListener("click", () => goTo(at - 1));
forward.addEventListener("click", () => goTo(at + 1));
playButton.addEventListener("click", playOrPause);
slider.addEventListener("input", () => goTo(slider.valueAsNumber - 1));
for (const mark of marks) mark.addEventListener("click", () => goTo(Number(mark.dataset.step)));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !(target instanceof Element)) return;
  if (target.closest("input, textarea, select, dialog")) return;
  // Space, Home and End scroll the page, so they are the replayer's only while it has the focus.
  const within = root.contains(target);
  if (key === "ArrowLeft") goTo(at - 1);
  else if (key === "ArrowRight") goTo(at + 1);
  else if (within && key === "Home") goTo(0);
  else if (within && key === "End") goTo(last);
  else if (within && key === " " && !target.closest("button")) playOrPause();
  else return;
  event.preventDefault();
});

at = (Number.parseInt(new URLSearchParams(location.search).get("step") ?? "", 10) || 1) - 1;
show(at);

// A link to a step should show that step, which on a phone lies below the page's heading.
if (linkedToAStep) document.querySelector(".replay")?.scrollIntoView({ block: "start" });

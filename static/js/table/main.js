/** The live table's page: joins the socket to the parts that draw it and the bar that acts on it. */

import { ActionBar } from "./action-bar.js";
import { Advance } from "./advance.js";
import { Announcer } from "./announcer.js";
import { Chances } from "./chances.js";
import { part } from "./dom.js";
import { Felt, timeToAct } from "./felt.js";
import { setCurrency } from "./format.js";
import { Header } from "./header.js";
import { connection, onTable } from "./link.js";
import { Log } from "./log.js";
import { Motion } from "./motion.js";
import { Showing } from "./rituals/showing.js";
import { Director } from "./scenes.js";
import { Sounds } from "./sounds.js";
import { withoutSpoilers } from "./spoilers.js";
import { Status } from "./status.js";
import { TurnAlert } from "./turn-alert.js";

/** @import { State } from "./types.js" */

export { connection };

const TICK_MS = 250;

export const page = part(document, "page", HTMLElement);
export const felt = new Felt(part(page, "stage", HTMLElement));
const motion = new Motion(felt);
const sounds = new Sounds();
const header = new Header(page);
const status = new Status(page);
export const announcer = new Announcer(page);
const chances = new Chances(felt, (lines) => announcer.speak(lines));
const log = new Log(part(page, "log", HTMLElement), part(page, "recent", HTMLElement));
const actionForm = part(page, "actions", HTMLFormElement);
const actionBar = new ActionBar(actionForm, (command) => connection.act(command));
const advance = new Advance(part(page, "advance", HTMLFieldSetElement), sendOrSay);
const showing = new Showing(page, sendOrSay, (text) => announcer.notice(text));

/** @type {{render(state: State): void, tick?(now: number): void}[]} A kind of game may add its own. */
export const views = [new TurnAlert(page), felt, chances, header, actionBar, advance, showing, status, announcer];

/** @type {State | null} */
let shown = null;

const director = new Director(({ state, events }, animate) => {
  shown = state;
  setCurrency(state.game.currency);
  for (const view of views) view.render(state);
  motion.play(state, animate ? events : []);
  sounds.play(state, animate ? events : []);
  const lines = log.add(state, events);
  if (!state.catch_up) announcer.speak(lines);
  tick();
  page.dataset.version = String(state.version);
  if (state.you.moved_to) location.replace(`../${encodeURIComponent(state.you.moved_to)}/`);
});

const play = withoutSpoilers(page, (state) => director.play(state));
onTable("state", play);
onTable("frame", (frame) => chances.receive(frame));
onTable("link", (link) => {
  announcer.link(link);
  actionBar.setLive(link === "live");
});
onTable("refused", (message) => {
  announcer.refusal(message);
  actionBar.reopen();
});
document.addEventListener("settings:change", () => {
  if (shown) for (const view of views) view.render(shown);
  tick();
});

/** @type {import("./types.js").Send} For controls that have no place of their own for a refusal. */
export async function sendOrSay(request) {
  const refusal = await connection.request(request);
  if (refusal) announcer.refusal(refusal);
  return refusal;
}

function tick() {
  const now = connection.clock.now();
  for (const view of views) view.tick?.(now);
  actionForm.style.setProperty("--time-left", String(timeToAct(shown?.hand, now)?.share ?? 0));
}
setInterval(tick, TICK_MS);

const logButton = part(page, "log-button", HTMLButtonElement);
logButton.addEventListener("click", () => {
  logButton.setAttribute("aria-expanded", String(page.classList.toggle("shows-log")));
  log.scrollToEnd();
});

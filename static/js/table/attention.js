/** Calls someone who may be looking elsewhere: by the tab's title, a sound, a vibration and a notification. */

import { setting } from "../lib/settings.js";
import { gettext } from "../lib/words.js";
import { soundOnSilent, tune } from "./chime.js";
import { isAudible, play } from "./speaker.js";

/** @typedef {{title: string, spoken: string, pitches: number[], buzz: number[]}} Occasion */

const GENTLY = { pitches: [660, 880], buzz: [150] };
const URGENTLY = { pitches: [880, 880, 880], buzz: [100, 80, 100, 80, 100] };

export const OCCASIONS = {
  turn: { title: gettext("Your turn"), spoken: gettext("Your turn."), ...GENTLY },
  time_bank: { title: gettext("Time bank"), spoken: gettext("Time bank."), ...URGENTLY },
  rebuy: { title: gettext("Buy back in?"), spoken: gettext("You are out of chips, and may buy back in."), ...GENTLY },
  seat: { title: gettext("Seat held"), spoken: gettext("A seat is held for you."), ...GENTLY },
  run_twice: { title: gettext("Run it twice?"), spoken: gettext("You are asked to run it twice."), ...GENTLY },
  choice: { title: gettext("Your choice"), spoken: gettext("It is your turn to choose the game."), ...GENTLY },
};

const PAGE_TITLE = document.title;
/** @type {Map<Attention, string>} A table's page may also be called to another table. */
const titles = new Map();

export function showTitle() {
  const title = [...titles.values(), PAGE_TITLE].join(" · ");
  if (document.title !== title) document.title = title;
}

export class Attention {
  /** @type {Notification | null} */
  #notification = null;
  #isOfTurn = false;

  constructor() {
    // A push about the turn takes the place of this page's own notification.
    navigator.serviceWorker?.addEventListener("message", ({ data: tag }) => {
      if (this.#isOfTurn && tag.startsWith("turn ")) this.#notification?.close();
    });
    soundOnSilent(isAudible());
    document.addEventListener("settings:change", () => soundOnSilent(isAudible()));
  }

  /**
   * @param {Occasion} occasion
   * @param {string} detail A locked screen shows it to anyone, so it names no card.
   */
  ask({ title, spoken, pitches, buzz }, detail) {
    this.#notification?.close();
    this.#isOfTurn = spoken === OCCASIONS.turn.spoken;
    titles.set(this, title);
    showTitle();
    if (isAudible()) play(tune(pitches));
    // Asking before the first tap is an error in Chrome.
    if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(buzz);
    if (setting("notify") && (document.hidden || !document.hasFocus())) this.#notify(detail);
  }

  release() {
    this.#notification?.close();
    titles.delete(this);
    showTitle();
  }

  /** @param {string} body */
  #notify(body) {
    if (window.Notification?.permission !== "granted") return;
    try {
      this.#notification = new Notification(document.title, { body });
      this.#notification.onclick = () => window.focus();
    } catch {
      // Phones allow notifications only from a service worker.
    }
  }
}

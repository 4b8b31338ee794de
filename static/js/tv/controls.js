/** What any page on a TV needs: it stays awake, asks for the tap that allows sound, and can fill the screen. */

import { keepAwake } from "../table/around/awake.js";
import { awaitsTap, soundOnSilent } from "../table/chime.js";
import { part } from "../table/dom.js";

const IDLE_AFTER = 4000;

function switchFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(() => {});
}

export class Controls {
  #stirredAt = performance.now();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    for (const type of ["pointermove", "pointerdown", "keydown"]) {
      addEventListener(type, () => {
        this.#stirredAt = performance.now();
      });
    }
    const fullScreen = part(root, "full-screen", HTMLElement);
    fullScreen.hidden = !document.fullscreenEnabled;
    fullScreen.addEventListener("click", switchFullScreen);
    keepAwake();
    soundOnSilent(true);
  }

  /** @param {string} status The game's. One that is over makes no more sound. */
  show(status) {
    part(this.root, "sound", HTMLElement).hidden = !awaitsTap() || !["scheduled", "running"].includes(status);
    this.root.classList.toggle("is-idle", performance.now() - this.#stirredAt > IDLE_AFTER);
  }
}

/** The sheet of personal settings. Each input is named after the setting that it changes. */

import { choose, setting } from "../../lib/settings.js";
import { part } from "../dom.js";
import { NOISES } from "../noises.js";
import { play } from "../speaker.js";

/** @param {HTMLInputElement} input */
const nameOf = (input) => /** @type {keyof import("../../lib/settings.js").Settings} */ (input.name);

/** @param {HTMLElement} sheet */
export function bindSettings(sheet) {
  const inputs = [...sheet.querySelectorAll("input")];
  const canNotify = isSecureContext && "Notification" in window;
  part(sheet, "notify", HTMLElement).hidden = !canNotify;

  const draw = () => {
    for (const input of inputs) {
      const value = setting(nameOf(input));
      if (input.type === "range") input.value = String(value);
      else input.checked = input.type === "radio" ? value === input.value : Boolean(value);
    }
    part(sheet, "sounds", HTMLElement).hidden = !setting("sound");
  };
  for (const input of inputs) {
    input.addEventListener("change", async () => {
      if (input.type === "range") {
        choose("volume", input.valueAsNumber);
        return play(NOISES.raise());
      }
      let value = input.type === "radio" ? input.value : input.checked;
      if (input.name === "notify" && value) {
        value = (await Notification.requestPermission()) === "granted";
        part(sheet, "notify-blocked", HTMLElement).hidden = value;
      }
      choose(nameOf(input), value);
    });
  }
  document.addEventListener("settings:change", draw);
  draw();
}

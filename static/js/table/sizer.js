/** Choosing how much to bet: presets, a slider and a typed amount. The typed box holds the choice. */

import { element, part, showText } from "./dom.js";
import { amountKeyboard, formatAmount, parseAmount } from "./format.js";

/** @import { Range } from "./offer.js" */

const NOTCHES = 100;

/**
 * The slider is curved, since most bets are a small part of a stack. Its ends are exactly the limits.
 * @param {Range} range
 * @param {number} notch
 */
function amountAt({ min, max, step }, notch) {
  if (notch <= 0) return min;
  if (notch >= NOTCHES) return max;
  const rounded = Math.round((min + (max - min) * (notch / NOTCHES) ** 2) / step) * step;
  return Math.min(max, Math.max(min, rounded));
}

/**
 * @param {Range} range
 * @param {number} amount
 */
function notchFor({ min, max }, amount) {
  return Math.round(Math.sqrt(Math.max(0, amount - min) / Math.max(1, max - min)) * NOTCHES);
}

export class Sizer {
  #root;
  #presets;
  #slider;
  #typed;
  #onChange;
  /** @type {Range | null} */
  #range = null;

  /**
   * @param {HTMLFieldSetElement} root
   * @param {() => void} onChange
   */
  constructor(root, onChange) {
    this.#root = root;
    this.#onChange = onChange;
    this.#presets = part(root, "presets", HTMLElement);
    this.#slider = part(root, "slider", HTMLInputElement);
    this.#typed = part(root, "amount", HTMLInputElement);
    this.#slider.max = String(NOTCHES);
    this.#slider.addEventListener("input", () => {
      if (!this.#range) return;
      this.#typed.value = formatAmount(amountAt(this.#range, this.#slider.valueAsNumber), { bare: true });
      this.#changed();
    });
    this.#typed.addEventListener("input", () => this.#follow());
    this.#typed.addEventListener("focus", () => this.#typed.select());
  }

  /** The number in the box, on offer or not. */
  get typed() {
    return parseAmount(this.#typed.value).amount;
  }

  /** The chosen total, or null while what is typed is not on offer. */
  get amount() {
    const amount = this.typed;
    return this.#range && amount !== null && amount >= this.#range.min && amount <= this.#range.max ? amount : null;
  }

  /**
   * Starts a new turn at the minimum. Nothing else replaces what was typed.
   * @param {Range | null} range
   */
  reset(range) {
    this.#range = range;
    this.#root.hidden = !range || range.min === range.max;
    if (!range) return;
    this.#typed.setAttribute("inputmode", amountKeyboard());
    this.#presets.replaceChildren(
      ...range.presets.map(({ label, to }, index) => {
        const button = element("button", "sizer-preset", label);
        button.type = "button";
        button.setAttribute("aria-keyshortcuts", String(index + 1));
        button.value = String(to);
        button.disabled = to < range.min || to > range.max;
        button.addEventListener("click", () => this.#choose(to));
        return button;
      }),
    );
    this.#choose(range.min);
  }

  /** @param {number} amount */
  #choose(amount) {
    this.#typed.value = formatAmount(amount, { bare: true });
    this.#follow();
  }

  #follow() {
    const amount = this.typed;
    if (this.#range && amount !== null) this.#slider.valueAsNumber = notchFor(this.#range, amount);
    this.#changed();
  }

  #changed() {
    const { amount } = this;
    this.#typed.setAttribute("aria-invalid", String(amount === null));
    const { problem } = parseAmount(this.#typed.value);
    showText(part(this.#root, "amount-problem", HTMLElement), this.#typed.value && problem);
    this.#slider.setAttribute("aria-valuetext", this.#typed.value);
    this.#slider.style.setProperty("--filled", String(this.#slider.valueAsNumber / NOTCHES));
    for (const preset of this.#presets.querySelectorAll("button")) {
      preset.setAttribute("aria-pressed", String(Number(preset.value) === amount));
    }
    this.#onChange();
  }
}

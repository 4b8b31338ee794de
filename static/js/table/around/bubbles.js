/** Shows what someone has just said at their seat, for a moment. It needs css/table-bubbles.css. */

import { element } from "../dom.js";
import { clamp, freeSpot, shared } from "./free-spot.js";

/** @import { Box } from "./free-spot.js" */

const SHOWN_MS = 3500;
const MS_A_CHARACTER = 50;
const LONGEST_MS = 7000;
const MOST_WATCHERS = 2;
const NEVER = 1e7;
const SELDOM = 2000;
/** @type {[selector: string, weight: number, own?: number][]} What a bubble keeps off, and how hard it tries. */
const KEPT_CLEAR = [
  [".board-place, .tabletop-above > *, .tabletop-below > *, .felt-outs, .is-you .seat-cards, button", NEVER],
  [".shows-cards .seat-cards, .seat-chance, .seat-bubble", SELDOM],
  [".seat:not(.is-empty) .seat-plate", 60, 0],
  [".seat:not(.is-empty) .seat-avatar", 60, 10],
  [".seat-name, .seat-stack, .seat-bet", 30, 12],
  [".seat-cards, .seat-tag, .seat-seconds, .seat-button", 8, 2],
];
/** @type {typeof KEPT_CLEAR} A reaction might hide just one digit, and leave what reads as another amount. */
const CLEAR_OF_REACTIONS = [...KEPT_CLEAR, [".seat-stack", 35]];
/** A bubble takes a smaller shape where that is worth this many steps of distance. */
const SHAPES = Object.entries({ "": 0, "is-narrow": 3, "is-narrow is-short": 8 });

/**
 * One of the six, as we draw it.
 * @param {string} emoji
 */
export function reactionElement(emoji) {
  const drawn = element("span", "reaction");
  drawn.dataset.reaction = emoji;
  drawn.setAttribute("role", "img");
  drawn.setAttribute("aria-label", emoji);
  return drawn;
}

export class Bubbles {
  #felt;
  /** @type {import("../types.js").Seat[]} */
  #seats = [];
  /** @type {Map<number, HTMLElement>} By member, the oldest first. */
  #shown = new Map();

  /** @param {import("../felt.js").Felt} felt */
  constructor(felt) {
    this.#felt = felt;
    new ResizeObserver(() => {
      for (const [member, bubble] of this.#shown) this.#place(member, bubble);
    }).observe(felt.element);
  }

  /**
   * Call it after the felt's own. A bubble stands still unless its speaker has moved or it has come to be in the way.
   * @param {import("../types.js").State} state
   */
  render({ seats }) {
    this.#seats = seats;
    for (const [member, bubble] of this.#shown) {
      const box = bubble.getBoundingClientRect();
      const blocks = this.#obstacles(bubble).some((each) => each.weight >= SELDOM && shared(box, each.box));
      if (bubble.parentElement !== this.#homeOf(member)) this.#remove(member);
      else if (blocks) this.#place(member, bubble);
    }
  }

  /** @param {import("./types.js").ChatLine} line */
  show({ member, name, text, reaction }) {
    this.#remove(member);
    const home = this.#homeOf(member);
    const bubble = element("div", "seat-bubble", reaction ? reactionElement(text) : element("bdi", "", text));
    bubble.classList.toggle("is-reaction", reaction);
    bubble.setAttribute("aria-hidden", "true");
    if (home === this.#felt.element) {
      const watchers = [...this.#shown].filter(([, each]) => each.parentElement === home);
      if (watchers.length >= MOST_WATCHERS) this.#remove(watchers[0][0]);
      bubble.classList.add("is-watcher");
      bubble.prepend(element("bdi", "bubble-who", name));
    }
    home.append(bubble);
    this.#shown.set(member, bubble);
    this.#place(member, bubble);
    const lasts = Math.min(SHOWN_MS + text.length * MS_A_CHARACTER, LONGEST_MS);
    setTimeout(() => this.#shown.get(member) === bubble && this.#remove(member), lasts);
  }

  /** @param {number} member */
  #remove(member) {
    this.#shown.get(member)?.remove();
    this.#shown.delete(member);
  }

  /**
   * Their seat, or the whole felt for a watcher and for a newcomer whose seat is not drawn until the next deal.
   * @param {number} member
   * @returns {HTMLElement}
   */
  #homeOf(member) {
    const speaker = this.#seats.find((seat) => seat.member === member);
    const seat = speaker && this.#felt.seats[speaker.seat - 1]?.element;
    return seat && !seat.hidden ? seat : this.#felt.element;
  }

  /** @param {HTMLElement} bubble */
  #obstacles(bubble) {
    // A reaction has no tail to say whose it is, so it lies on its sender's face.
    const face = bubble.matches(".is-reaction") && bubble.closest(".seat")?.querySelector(".seat-avatar");
    return (face ? CLEAR_OF_REACTIONS : KEPT_CLEAR)
      .flatMap(([selector, weight, own = weight]) =>
        [...this.#felt.element.querySelectorAll(selector)]
          .filter((thing) => thing !== bubble && thing !== face)
          .map((thing) => ({
            box: thing.getBoundingClientRect(),
            weight: thing.closest(".seat") === bubble.parentElement ? own : weight,
          })),
      )
      .filter(({ box }) => box.width && box.height);
  }

  /**
   * @param {number} member
   * @param {HTMLElement} bubble
   */
  #place(member, bubble) {
    const felt = this.#felt.element;
    const home = this.#homeOf(member);
    const origin = home.getBoundingClientRect();
    const within = (felt.parentElement ?? felt).getBoundingClientRect();
    const face = (home !== felt && home.querySelector(".seat-avatar")) || this.#felt.middle;
    const { x, y, width, height } = face.getBoundingClientRect();
    // A watcher speaks from under the board, where it is nobody's seat.
    const near = { x: x + width / 2, y: y + (home === felt ? height : height / 2) };
    const step = Number.parseFloat(getComputedStyle(felt).fontSize) * 0.75;
    const room = { near, within, step, obstacles: this.#obstacles(bubble) };
    const plain = bubble.className.replace(/ is-(narrow|short)/g, "");
    const [best] = SHAPES.map(([shape, price]) => {
      bubble.className = `${plain} ${shape}`.trim();
      const spot = freeSpot({ width: bubble.offsetWidth + 1, height: bubble.offsetHeight + 1 }, room);
      return { ...spot, cost: spot.cost + price, className: bubble.className };
    }).sort((one, other) => one.cost - other.cost);
    bubble.className = best.className;
    const tail = tailOf(best, near, step * 1.5);
    const [left, top] = [best.left - origin.left, best.top - origin.top];
    for (const [name, pixels] of Object.entries({ left, top, "--tail-x": tail.x, "--tail-y": tail.y })) {
      bubble.style.setProperty(name, `${pixels}px`);
    }
  }
}

/**
 * The point of a bubble's edge, clear of its corners, that is nearest to the speaker.
 * @param {Box} box
 * @param {{x: number, y: number}} speaker
 * @param {number} corner
 */
function tailOf({ left, top, right, bottom }, speaker, corner) {
  const [x, y, width, height] = [speaker.x - left, speaker.y - top, right - left - 1, bottom - top - 1];
  if (Math.max(-x, x - width) > Math.max(0, -y, y - height)) {
    return { x: x < 0 ? 0 : width, y: clamp(Math.min(corner, height / 2), y, Math.max(height - corner, height / 2)) };
  }
  return { x: clamp(corner, x, width - corner), y: y < 0 ? 0 : height };
}

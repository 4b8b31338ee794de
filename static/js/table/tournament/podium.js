/** The first three of a finished tournament on their steps, with what they won. It is sized in em. */

import { drawFace } from "../../lib/faces.js";
import { gettext, ordinal } from "../../lib/words.js";
import { element } from "../dom.js";
import { formatMoney } from "./money.js";

/** @import { Finisher, Tournament } from "./types.js" */

const CONFETTI = 70;
const FALL_MS = 2600;

/**
 * @param {Finisher} finisher
 * @param {Tournament} tournament
 */
function step(finisher, tournament) {
  const { place, name, bot, prize, bounties_won } = finisher;
  const face = element("span", "podium-face");
  face.setAttribute("aria-hidden", "true");
  drawFace(face, finisher, { large: true });
  const block = element("div", "podium-block", element("span", "podium-place", ordinal(place)));
  if (prize) block.append(" ", element("strong", "", formatMoney(prize, tournament)));
  if (bounties_won) {
    const amount = formatMoney(bounties_won, tournament);
    block.append(" ", element("small", "", gettext("+{amount} in bounties", { amount })));
  }
  const label = element("span", "podium-name", element("bdi", "", name));
  // A club's own bots have the word in their names.
  if (bot && !name.endsWith(" Bot")) label.append(" ", element("small", "", gettext("Bot")));
  const made = element("li", "", face, label, block);
  made.dataset.place = String(place);
  return made;
}

/**
 * @param {import("../types.js").State} state
 * @returns {HTMLElement | null}
 */
export function podium({ game: { finished, tournament }, podium: finishers }) {
  if (!finished || !tournament || !finishers?.length) return null;
  const made = element("ol", "podium", ...finishers.map((each) => step(each, tournament)));
  made.classList.toggle(
    "has-bounties",
    finishers.some((each) => each.bounties_won),
  );
  made.setAttribute("aria-label", gettext("Podium"));
  return made;
}

/** Confetti over the whole page, for a few seconds. It takes no taps. */
export function celebrate() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden) return;
  const pieces = Array.from({ length: CONFETTI }, () => element("i", ""));
  const shower = element("div", "confetti", ...pieces);
  document.body.append(shower);
  const falls = pieces.map((piece) => {
    const [from, drift, spin] = [Math.random() * 100, Math.random() * 30 - 15, 2 + Math.random() * 4];
    const transform = [
      `translate(${from}vw, -5vh) rotate3d(1, 1, 0.5, 0turn)`,
      `translate(${from + drift}vw, 105vh) rotate3d(1, 1, 0.5, ${spin}turn)`,
    ];
    const timing = { duration: FALL_MS * (1 + Math.random() / 2), delay: Math.random() * 1200, easing: "ease-in" };
    return piece.animate({ transform }, timing).finished;
  });
  Promise.allSettled(falls).then(() => shower.remove());
}

/** The price on each head, as a badge on its seat. */

import { gettext } from "../../lib/words.js";
import { element, showText } from "../dom.js";
import { formatMoney } from "./money.js";

export class Bounties {
  #felt;

  /** @param {import("../felt.js").Felt} felt */
  constructor(felt) {
    this.#felt = felt;
  }

  /** @param {import("../types.js").State} state */
  render({ game: { tournament }, seats }) {
    if (!tournament) return;
    for (const view of this.#felt.seats) {
      const amount = seats.some(({ seat }) => seat === view.number) && tournament.bounties[view.number];
      const text = amount ? formatMoney(amount, tournament) : null;
      const badge = badgeOf(view.foot);
      showText(badge, text);
      badge.title = text ? gettext("Bounty: {amount}", { amount: text }) : "";
    }
  }
}

/** @param {HTMLElement} foot */
function badgeOf(foot) {
  const found = foot.querySelector(".seat-bounty");
  if (found instanceof HTMLElement) return found;
  const badge = element("span", "seat-bounty");
  badge.setAttribute("role", "img");
  return foot.appendChild(badge);
}

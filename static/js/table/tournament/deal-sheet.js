/** A proposed deal, laid on the table: everyone's share, and who has accepted. */

import { gettext } from "../../lib/words.js";
import { drawList } from "../buttons.js";
import { element, part, setText, showText } from "../dom.js";
import { formatAmount } from "../format.js";
import { formatMoney } from "./money.js";

/** @type {Record<string, string>} */
const TITLES = { icm: gettext("A deal by ICM"), chips: gettext("A deal by chips") };

export class DealSheet {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {import("../types.js").State} state */
  render({ game: { tournament, finished } }) {
    const deal = tournament?.deal;
    this.#root.hidden = finished || !deal?.shares.length;
    if (!tournament || !deal) return;
    setText(this.#part("deal-title"), TITLES[deal.method] ?? gettext("A deal"));
    const reserve = gettext("{amount} is left to play for.", { amount: formatMoney(deal.reserve, tournament) });
    showText(this.#part("deal-reserve"), deal.reserve ? reserve : null);
    drawList(this.#part("deal-shares"), deal.shares, ({ name, chips, amount, accepted }) =>
      element(
        "tr",
        "",
        Object.assign(element("th", "", element("bdi", "", name)), { scope: "row" }),
        element("td", "", formatAmount(chips, { short: true })),
        element("td", "deal-share", formatMoney(amount, tournament)),
        element("td", accepted ? "deal-accepted" : "", accepted ? gettext("Accepted") : gettext("Deciding")),
      ),
    );
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, name, HTMLElement);
  }
}

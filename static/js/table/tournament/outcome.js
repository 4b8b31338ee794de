/** The dock once there is no more for you to play here: your place and prize, the podium, and the way to the lobby. */

import { gettext, listed, ngettext, ordinal } from "../../lib/words.js";
import { part, setText, showText } from "../dom.js";
import { formatMoney } from "./money.js";
import { celebrate, podium } from "./podium.js";

/** @import { State } from "../types.js" */
/** @import { Tournament } from "./types.js" */

/**
 * All that you have won, which is what the sheet has.
 * @param {import("./types.js").Entrant | null | undefined} you
 * @param {Tournament} tournament
 */
function winnings(you, tournament) {
  const [prize, won] = [you?.prize ?? 0, you?.bounties_won ?? 0];
  const [amount, bounties] = [formatMoney(prize + won, tournament), formatMoney(won, tournament)];
  if (!won) return prize ? gettext("Your prize: {amount}", { amount }) : "";
  if (!prize) return gettext("You won {bounties} in bounties", { bounties });
  return gettext("Your prize: {amount}, including {bounties} in bounties", { amount, bounties });
}

/**
 * @param {State} state
 * @param {Tournament} tournament
 * @returns {{title: string, details: string[], link: string} | null}
 */
function outcome({ game, table, you }, tournament) {
  const lobby = gettext("Go to the lobby");
  if (tournament.cancelled) {
    const refund = tournament.currency ? gettext("Nobody owes a buy-in.") : "";
    return { title: gettext("The tournament was cancelled"), details: [refund], link: lobby };
  }
  const { offer, offer_lapsed, awaited, disqualified, place_final: final = true } = you.tournament ?? {};
  if (offer || (awaited && tournament.reprieve?.ends_at)) return null; // The prompt has their countdown.
  const place = you.place
    ? gettext("You finished {place} of {entries}", { place: ordinal(you.place), entries: game.entries ?? 0 })
    : "";
  const won = [disqualified && gettext("Disqualified"), winnings(you.tournament, tournament)]
    .filter(Boolean)
    .join(" · ");
  if (game.finished) {
    const names = tournament.winners ?? (tournament.winner ? [tournament.winner] : []);
    const winner = names.length
      ? ngettext("{names} wins", "{names} win", names.length, { names: listed(names) })
      : gettext("The tournament is over");
    return {
      title: you.place === 1 ? gettext("You win!") : winner,
      details: [place, won],
      link: gettext("See the results"),
    };
  }
  const closed = table.status === "closed" && !you.moved_to;
  if (!place)
    return closed
      ? { title: gettext("This table has closed"), details: [gettext("Play goes on.")], link: lobby }
      : null;
  const standing = offer_lapsed
    ? gettext("The host can still put you back.")
    : !final && gettext("Provisional while entry is open");
  const details = [standing || "", won, closed ? gettext("This table has closed") : ""];
  const title = offer_lapsed ? gettext("Your offer ran out") : place;
  return { title, details: details.some(Boolean) ? details : [gettext("You can stay and watch.")], link: lobby };
}

export class Outcome {
  #root;
  /** @type {string | null} The podium that is drawn. Null until the first state. */
  #drawn = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {State} state */
  render(state) {
    const { tournament, finished } = state.game;
    const ending = tournament && outcome(state, tournament);
    this.#root.hidden = !ending;
    this.#renderPodium(state);
    if (!ending) return;
    this.#root.classList.toggle("is-final", finished && !tournament.cancelled);
    setText(this.#part("outcome-title"), ending.title);
    showText(this.#part("outcome-detail"), ending.details.filter(Boolean).join(" · "));
    setText(this.#part("outcome-link"), ending.link);
  }

  /** @param {State} state */
  #renderPodium(state) {
    const key = state.game.finished && state.podium ? JSON.stringify(state.podium) : "";
    if (key === this.#drawn) return;
    const made = podium(state);
    this.#part("podium").replaceChildren(...(made ? [made] : []));
    this.#part("podium").hidden = !made;
    this.#root.closest(".live-table")?.classList.toggle("has-podium", Boolean(made));
    if (made && this.#drawn === "") celebrate();
    this.#drawn = key;
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, name, HTMLElement);
  }
}

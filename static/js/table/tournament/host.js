/** An organizer's common controls, at the table, so that one who plays need not leave their seat. */

import { clock } from "../../lib/format.js";
import { ask } from "../../lib/forms.js";
import { gettext, pgettext } from "../../lib/words.js";
import { button, drawList } from "../buttons.js";
import { element, part, setText, showText } from "../dom.js";
import { terms } from "./money.js";

/** @import { LevelClock, Request, State } from "../types.js" */
/** @import { Lapsed, Tournament } from "./types.js" */
/** @typedef {{label: string, request: Request, style?: string, disabled?: boolean, question?: string}} Order */

/**
 * @param {{bought: number}} reprieve
 * @returns {Order}
 */
function finish({ bought }) {
  return {
    label: gettext("Finish now"),
    request: { type: "finish_now", bought },
    question: gettext("Finish now? The player who is left wins, and nobody can come back."),
  };
}

/**
 * Each order has a place of its own. Those for the clock name the level that they were meant for.
 * @param {LevelClock & {index?: number | null}} level
 * @param {Tournament} tournament
 * @returns {Order[]}
 */
function ordersFor({ index = null, on_break, break_next }, { paused, reprieve }) {
  const next = on_break
    ? { label: gettext("End the break"), question: gettext("End the break now?") }
    : break_next
      ? { label: gettext("Start the break"), question: gettext("End this level now, and start the break?") }
      : { label: gettext("Next level"), question: gettext("End this level now, and go to the next?") };
  return [
    { label: gettext("Pause"), request: { type: "pause", on: true }, style: "primary", disabled: paused },
    { label: gettext("Resume"), request: { type: "pause", on: false }, style: "primary", disabled: !paused },
    { label: gettext("−1 min"), request: { type: "add_time", seconds: -60, index } },
    { label: gettext("+1 min"), request: { type: "add_time", seconds: 60, index } },
    { ...next, request: { type: "next_level", index } },
    ...(reprieve ? [finish(reprieve)] : []),
  ];
}

/**
 * @param {Lapsed} player
 * @param {Tournament} tournament
 * @returns {Order}
 */
function putBack(player, tournament) {
  const { member, name, bought } = player;
  return {
    label: gettext("Put back"),
    request: { type: "put_back", member, bought },
    question: gettext("Put {name} back in with a rebuy ({terms})?", { name, terms: terms(player, tournament) }),
  };
}

export class Host {
  #root;
  #send;
  #dialog;
  /** @type {State | null} */
  #state = null;

  /**
   * @param {HTMLElement} root
   * @param {import("../types.js").Send} send
   */
  constructor(root, send) {
    this.#root = root;
    this.#send = send;
    this.#dialog = part(root, "host", HTMLDialogElement);
    this.#dialog.addEventListener("close", () => showText(this.#part("problem"), null));
  }

  /** @param {State} state */
  render(state) {
    const { tournament, finished, clock: level } = state.game;
    if (!tournament || !level) return;
    const turnBegins = state.you.options && !this.#state?.you.options;
    const offerBegins = state.you.tournament?.offer && !this.#state?.you.tournament?.offer;
    this.#state = state;
    if (finished || turnBegins || offerBegins) this.#dialog.close();

    this.#part("button").hidden = finished;
    const name = level.on_break ? gettext("Break") : gettext("Level {number}", { number: level.level });
    setText(this.#part("level"), tournament.paused ? `${name} · ${pgettext("clock", "paused")}` : name);
    drawList(this.#part("buttons"), ordersFor(level, tournament), (order) => this.#button(order));

    const lapsed = tournament.lapsed ?? [];
    this.#part("lapsed-box").hidden = !lapsed.length;
    drawList(this.#part("lapsed"), lapsed, (player) => {
      const who = element("span", "host-who", element("bdi", "truncate", player.name));
      return element("li", "", who, this.#button(putBack(player, tournament)));
    });
  }

  /** @param {number} now The server's time. */
  tick(now) {
    const level = this.#state?.game.clock;
    if (level) setText(this.#part("time"), clock(level.ends_at ? level.ends_at - now : (level.remaining ?? 0)));
  }

  /** @param {Order} order */
  #button({ label, request, style = "", disabled = false, question }) {
    const made = button(label, style, async () => {
      if (question && !(await ask(question, label))) return;
      showText(this.#part("problem"), await this.#send(request));
    });
    return Object.assign(made, { disabled });
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, `host-${name}`, HTMLElement);
  }
}

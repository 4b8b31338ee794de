/** The bar above the table: the game, the level, its time left, and the blinds now and next. */

import { clock as formatDuration } from "../lib/format.js";
import { disciplineName, variantOf } from "../lib/variants.js";
import { fill, gettext, ngettext, pgettext } from "../lib/words.js";
import { namesItsGame } from "./cloth.js";
import { part, setText, showText } from "./dom.js";
import { formatAmount, formatBlinds } from "./format.js";

/** @import { Blinds, LevelClock, State } from "./types.js" */

/**
 * @param {Blinds | null | undefined} blinds
 * @param {string} plain
 * @param {string} withAnte A pattern.
 */
function caption(blinds, plain, withAnte) {
  return blinds?.ante ? fill(withAnte, { ante: formatAmount(blinds.ante, { short: true }) }) : plain;
}

/**
 * What the mix brings next, if anything is known of it.
 * @param {State} state
 */
function upNext({ game: { mix, finished }, table }) {
  if (!mix || finished) return null;
  if (mix.level && disciplineName(mix.level) !== disciplineName(table))
    return gettext("Next hand: {game}", { game: disciplineName(mix.level) });
  if (!mix.next) return mix.chooser && gettext("{name} picks the next game", { name: mix.chooser.name });
  // The limit is left out while it stays the same, since a phone has little room.
  const game = mix.next.limit === table.limit ? variantOf(mix.next.variant).title : disciplineName(mix.next);
  if (mix.hands_left === null) return gettext("Next level: {game}", { game });
  if (!mix.hands_left) return gettext("Next hand: {game}", { game });
  return ngettext("{game} after {count} hand", "{game} after {count} hands", mix.hands_left, { game });
}

export class Header {
  #root;
  /** @type {LevelClock | null} */
  #clock = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {State} state */
  render(state) {
    const { game, table, hand } = state;
    const named = namesItsGame(state);
    this.#part("game-box").hidden = !named;
    this.#part("game-box").parentElement?.classList.toggle("names-game", named);
    setText(this.#part("game-name"), disciplineName(table));
    showText(this.#part("game-next"), upNext(state));

    const clock = game.finished ? null : game.clock;
    this.#clock = clock;
    const level = clock?.blinds ?? table;
    // A new level waits for the next hand, so until then it is what comes next.
    const now = hand && !hand.finished ? table : level;
    const lagging = formatBlinds(now) !== formatBlinds(level) || now.ante !== level.ante;
    const breakNext = !lagging && clock?.break_next && !clock.on_break;
    const upcoming = breakNext || clock?.on_break ? null : clock?.next;
    const next = lagging ? level : upcoming;

    this.#part("level-box").hidden = !clock;
    const onBreak = pgettext("between levels", "Break");
    setText(this.#part("level"), clock?.on_break ? onBreak : gettext("Level {level}", { level: clock?.level ?? "" }));
    setText(this.#part("blinds-label"), caption(now, gettext("Blinds"), gettext("Blinds · ante {ante}")));
    setText(this.#part("blinds"), formatBlinds(now));
    this.#part("next-box").hidden = !next && !breakNext;
    const nextCaption = lagging
      ? caption(next, gettext("Next hand"), gettext("Next hand · ante {ante}"))
      : caption(next, pgettext("blinds", "Next"), gettext("Next · ante {ante}"));
    setText(this.#part("next-label"), nextCaption);
    setText(this.#part("next"), next ? formatBlinds(next) : onBreak);
    const { entries, players_left: left } = game;
    const players =
      entries && left && !game.finished
        ? ngettext("{left} of {count} player left", "{left} of {count} players left", entries, { left })
        : null;
    showText(this.#part("players"), players);
  }

  /** @param {number} now The server's time. */
  tick(now) {
    if (!this.#clock) return;
    const left = this.#clock.ends_at === null ? this.#clock.remaining : this.#clock.ends_at - now;
    setText(this.#part("level-time"), left === null ? "–" : formatDuration(left));
    this.#part("level-time").classList.toggle("is-stopped", this.#clock.ends_at === null);
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, name, HTMLElement);
  }
}

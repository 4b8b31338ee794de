/** What stands around the table, and in its place until the game starts: the name, who is in, and the code to join. */

import { drawFace } from "../lib/faces.js";
import { localTime } from "../lib/times.js";
import { gettext, ngettext } from "../lib/words.js";
import { element, part, setText, showText } from "../table/dom.js";

/** @import { Programme } from "./types.js" */

/** @param {Programme} programme */
function title({ status, starts_at }) {
  if (status === "cancelled") return gettext("This game has been called off");
  if (!starts_at) return gettext("Waiting for the start");
  const start = new Date(starts_at);
  if (start.toDateString() !== new Date().toDateString()) return localTime(start, "event");
  return gettext("Starts at {time}", { time: localTime(start, "time") });
}

/** @param {NonNullable<Programme["players"]>[number]} player */
function playerElement(player) {
  const face = element("span", "screen-face");
  face.setAttribute("aria-hidden", "true");
  drawFace(face, player, { large: true });
  return element(
    "li",
    "",
    face,
    element("bdi", "", player.name),
    player.bot ? element("small", "", gettext("Bot")) : "",
  );
}

/** @param {NonNullable<Programme["join"]>} join */
function codeElements({ qr }) {
  const picture = Object.assign(element("img", ""), { src: qr, alt: gettext("QR code of the invitation") });
  return [picture, element("figcaption", "", gettext("Scan to join"))];
}

export class Lobby {
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {Programme} programme */
  render(programme) {
    const { name, join, registered, players = [] } = programme;
    setText(this.#part("name"), name);
    setText(this.#part("lobby-title"), title(programme));
    showText(
      this.#part("lobby-detail"),
      registered ? ngettext("{count} player is in", "{count} players are in", registered) : "",
    );
    this.#part("lobby-players").replaceChildren(...players.map(playerElement));
    this.#part("lobby-players").classList.toggle("is-crowded", players.length > 10);
    this.#part("join").replaceChildren(...(join ? codeElements(join) : []));
    this.#part("join").hidden = !join;
  }

  /** @param {string} name */
  #part(name) {
    return part(this.#root, name, HTMLElement);
  }
}

/** The rivers that would help whoever is behind on the turn, in two lines under the board. */

import { cardElement, cardName } from "../lib/cards.js";
import { listed, ngettext, ordinal, pgettext } from "../lib/words.js";
import { element } from "./dom.js";
import { nameAt } from "./results.js";
import { nameElement } from "./seat-name.js";

/** @import { Chance, Outs } from "./chances.js" */
/** @import { View } from "./types.js" */
/** @typedef {{cards: string[], rank?: string, suit?: string}} Pile One card, or all that are left of a rank or suit. */

const LINES = 2;
const RANKS = [..."AKQJT98765432"];
const SUITS = [..."shdc"];

/** @param {Outs} outs */
const countOf = ({ wins, splits }) => wins.length + splits.length;

/**
 * Your own first, and then whoever has most.
 * @param {Chance[]} hands
 * @param {View} view
 */
function drawsOf(hands, view) {
  const draws = hands.flatMap(({ seat, outs }) => outs.map((each) => ({ ...each, seat })));
  const weight = (/** @type {typeof draws[0]} */ draw) => countOf(draw) + (draw.seat === view.you.seat ? 52 : 0);
  return draws.sort((one, other) => weight(other) - weight(one));
}

/**
 * As players say it: any heart, any ace, and the nine of clubs.
 * @param {string[]} cards
 * @param {View} view
 * @returns {Pile[]}
 */
function piled(cards, { hand, seats }) {
  const faceUp = [...(hand?.boards?.flat() ?? hand?.board ?? []), ...seats.flatMap((seat) => seat.cards ?? [])];
  const kinds = [
    ...SUITS.map((suit) => ({ suit, all: RANKS.map((rank) => rank + suit) })),
    ...RANKS.map((rank) => ({ rank, all: SUITS.map((suit) => rank + suit) })),
  ];
  /** @type {Pile[]} */
  const piles = [];
  let loose = cards;
  for (const { all, ...kind } of kinds) {
    const own = loose.filter((card) => all.includes(card));
    if (own.length < 2 || !all.every((card) => cards.includes(card) || faceUp.includes(card))) continue;
    piles.push({ ...kind, cards: own });
    loose = loose.filter((card) => !own.includes(card));
  }
  return [...piles, ...singly(loose)];
}

/** @param {string[]} cards */
const singly = (cards) => cards.map((card) => ({ cards: [card] }));

/** @param {Pile} pile */
function pileElement({ cards, rank, suit }) {
  const card = cardElement(cards[0]);
  if (rank) delete card.dataset.suit;
  if (suit) delete card.dataset.rank;
  card.classList.toggle("is-pile", cards.length > 1);
  card.setAttribute("aria-label", listed(cards.map(cardName)));
  return card;
}

/**
 * Card by card if they fit, or else in piles, then in the place of their number too, and then as many as do.
 * @param {HTMLElement} row
 * @param {HTMLElement} number
 * @param {Outs} outs
 * @param {View} view
 */
function fill(row, number, outs, view) {
  /** @type {(wins: Pile[], splits: Pile[]) => boolean} */
  const fits = (wins, splits) => {
    const more = countOf(outs) - [...wins, ...splits].flatMap((pile) => pile.cards).length;
    row.replaceChildren(...wins.map(pileElement));
    if (splits.length) row.append(element("small", "", pgettext("outs", "split")), ...splits.map(pileElement));
    if (more) row.append(element("b", "", `+${more}`));
    return row.scrollWidth <= row.clientWidth;
  };
  if (fits(singly(outs.wins), singly(outs.splits))) return;
  const [wins, splits] = [piled(outs.wins, view), piled(outs.splits, view)];
  if (!fits(wins, splits)) number.classList.add("gives-way");
  while (!fits(wins, splits) && wins.length + splits.length > 1) (splits.length ? splits : wins).pop();
}

/**
 * @param {HTMLElement} box
 * @param {Chance[]} hands
 * @param {View} view
 */
export function drawOuts(box, hands, view) {
  const draws = drawsOf(hands, view).slice(0, LINES);
  box.hidden = !draws.length;
  box.classList.toggle("has-one", draws.length === 1);
  box.replaceChildren();
  for (const draw of draws) {
    const number = element("b", "", ngettext("{count} out", "{count} outs", countOf(draw)));
    const board = view.hand?.double_board ? `${ordinal(draw.run + 1)} ` : "";
    const name = nameElement("", nameAt(view, draw.seat), view.seats);
    const label = element("span", "outs-label", board, name, " ", number);
    const row = element("span", "outs-cards");
    box.append(element("div", "outs-line", label, row));
    fill(row, number, draw, view);
  }
}

/**
 * @param {Chance[]} hands
 * @param {View} view
 */
export function outsInWords(hands, view) {
  return drawsOf(hands, view).map((draw) => {
    const values = { name: nameAt(view, draw.seat), board: ordinal(draw.run + 1) };
    const count = countOf(draw);
    return view.hand?.double_board
      ? ngettext(
          "{name} has {count} out on the {board} board",
          "{name} has {count} outs on the {board} board",
          count,
          values,
        )
      : ngettext("{name} has {count} out", "{name} has {count} outs", count, values);
  });
}

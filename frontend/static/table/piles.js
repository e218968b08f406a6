/** Decides which card on the screen stands for which card of a position. */

import { couldBe, fullRun, HIDDEN } from "../rules/cards.js";

/** Piles 0 to 9 are the columns. */
export const [STOCK, RUNS] = [10, 11];

/** @typedef {import("./sprite.js").Sprite} Sprite */

/**
 * What each pile shows, bottom card first. A face-down card is hidden even where it is known.
 * @param {Position} position
 */
export const facesOf = ({ columns, down, stock, runs }) => [
  ...columns.map((cards, column) => cards.map((card, row) => (row < down[column] ? HIDDEN : card))),
  stock.map(() => HIDDEN),
  runs.flatMap((suit) => fullRun(suit).reverse()),
];

/**
 * Moves as few sprites as possible between `piles`, so that each can show its `faces`.
 * @param {Sprite[][]} piles
 * @param {Card[][]} faces
 * @returns {Map<Sprite, number>} the pile that each moved sprite left, in dealing order
 */
export function regroup(piles, faces) {
  /** @type {Map<Sprite, number>} */
  const loose = new Map();
  /** @type {{pile: number, row: number, card: Card}[]} */
  const gaps = [];
  for (const [pile, sprites] of piles.entries()) {
    const cards = faces[pile];
    let kept = 0;
    while (sprites[kept] && cards[kept] && couldBe(sprites[kept].card, cards[kept])) kept++;
    for (const sprite of sprites.splice(kept).reverse()) loose.set(sprite, pile);
    for (let row = kept; row < cards.length; row++) gaps.push({ pile, row, card: cards[row] });
  }
  if (gaps.length > piles.length) gaps.sort((a, b) => a.row - b.row);

  const free = [...loose.keys()];
  const alike = gaps.map(({ card }) => {
    const found = free.findIndex((sprite) => sprite.card === card);
    return found < 0 ? null : free.splice(found, 1)[0];
  });
  return new Map(
    gaps.map(({ pile, row }, gap) => {
      const sprite = alike[gap] ?? free.splice(0, 1)[0];
      piles[pile][row] = sprite;
      return [sprite, loose.get(sprite) ?? pile];
    }),
  );
}

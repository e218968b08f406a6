/** The changes that the editor makes. Each gives a new position, which may be an impossible one. */

import { COLUMNS, HIDDEN } from "../rules/cards.js";
import { layOut } from "../rules/shuffle.js";

/** @typedef {import("./deck.js").Place} Place */

/**
 * A new game's table, without its face-up cards.
 * @param {number} suits
 * @returns {Position}
 */
export function blank(suits) {
  const { down, stock } = layOut({ suits, number: 1, secret: null });
  const columns = down.map((count) => Array(count).fill(HIDDEN));
  return { suits, columns, down, stock: stock.map(() => HIDDEN), runs: [] };
}

/**
 * Takes `count` cards out of a column from a place on, and puts `cards` there.
 * @type {(position: Position, place: Place, count: number, cards: Card[], down: number) => Position}
 */
const spliced = (position, { pile, row }, count, cards, down) => ({
  ...position,
  columns: position.columns.map((column, at) =>
    at === pile ? [...column.slice(0, row), ...cards, ...column.slice(row + count)] : column,
  ),
  down: position.down.map((before, at) => (at === pile ? down : before)),
});

/** @type {(position: Position, end: Place, card: Card) => Position} */
export const withFaceUp = (position, end, card) =>
  spliced(position, end, 0, [card], position.down[end.pile]);

/** @type {(position: Position, place: Place) => Position} */
export function without(position, place) {
  const down = position.down[place.pile];
  return spliced(position, place, 1, [], down - Number(place.row < down));
}

/**
 * A face-down card turns up with all that lie on it, and a face-up one down with all beneath it.
 * @type {(position: Position, place: Place) => Position}
 */
export const turnedOver = (position, place) =>
  spliced(position, place, 0, [], place.row + Number(place.row >= position.down[place.pile]));

/**
 * Unknown cards come and go at the bottom of the column.
 * @type {(position: Position, pile: number, count: number) => Position}
 */
export function withFaceDown(position, pile, count) {
  const more = count - position.down[pile];
  const added = Array(Math.max(more, 0)).fill(HIDDEN);
  return spliced(position, { pile, row: 0 }, Math.max(-more, 0), added, count);
}

/**
 * Deals come and go at the front of the stock, as they do in a game.
 * @type {(position: Position, deals: number) => Position}
 */
export function withDeals(position, deals) {
  const padded = [...Array(COLUMNS * deals).fill(HIDDEN), ...position.stock];
  return { ...position, stock: padded.slice(position.stock.length) };
}

/** @type {(position: Position, suit: string, count: number) => Position} */
export const withRuns = (position, suit, count) => ({
  ...position,
  runs: [...position.runs.filter((other) => other !== suit), ...suit.repeat(count)],
});

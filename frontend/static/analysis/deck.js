/** A position set against its deck: which cards are left, and what makes it impossible. */

import { fullRun, HIDDEN, RUN_LENGTH, RUNS_TO_WIN } from "../rules/cards.js";
import { cardName } from "../table/labels.js";
import { STOCK } from "../table/piles.js";
import { gettext, ngettext } from "../ui/words.js";

/** @typedef {{pile: number, row: number}} Place a card's, in a column or in the stock */

const DECK_SIZE = RUN_LENGTH * RUNS_TO_WIN;

/** @param {number} suits */
export const suitsOf = (suits) => [..."SHDC".slice(0, suits)];

/** @param {Position} position */
export const pilesOf = ({ columns, stock }) => [...columns, stock];

/** @type {(position: Position, place: Place) => Card} */
export const cardAt = (position, { pile, row }) => pilesOf(position)[pile][row];

/** @param {Position} position */
export const unknownPlaces = (position) =>
  pilesOf(position).flatMap((cards, pile) =>
    cards.flatMap((card, row) => (card === HIDDEN ? [{ pile, row }] : [])),
  );

/**
 * @param {Position} position
 * @param {Place[]} places
 * @param {Card[]} cards one for each place
 * @returns {Position}
 */
export function withCards(position, places, cards) {
  const piles = pilesOf(position).map((pile) => [...pile]);
  for (const [index, { pile, row }] of places.entries()) piles[pile][row] = cards[index];
  return { ...position, columns: piles.slice(0, STOCK), stock: piles[STOCK] };
}

/**
 * How many of each card have no known place. It is below zero for a card that has too many.
 * @param {Position} position
 */
export function cardsLeft(position) {
  const { suits, runs } = position;
  const deck = suitsOf(suits).flatMap(fullRun);
  const left = new Map(deck.map((card) => [card, RUNS_TO_WIN / suits]));
  for (const card of [...pilesOf(position).flat(), ...runs.flatMap(fullRun)]) {
    if (card !== HIDDEN) left.set(card, (left.get(card) ?? 0) - 1);
  }
  return left;
}

/**
 * Puts cards that are left, at random, in those places that are unknown.
 * @param {Position} position
 */
export function withGuesses(position, places = unknownPlaces(position)) {
  const left = [...cardsLeft(position)].flatMap(([card, count]) => Array(count).fill(card));
  const draw = () => left.splice(Math.floor(Math.random() * left.length), 1)[0];
  const unknown = places.filter((place) => cardAt(position, place) === HIDDEN);
  return withCards(position, unknown, unknown.map(draw));
}

/**
 * A sentence for each thing that makes the position impossible.
 * @param {Position} position
 */
export function faultsOf(position) {
  const { columns, down, runs } = position;
  /** @param {(cards: Card[]) => boolean} isWrong asked of the face-up part of each column */
  const columnsWhere = (isWrong) =>
    columns
      .flatMap((cards, at) => (cards.length && isWrong(cards.slice(down[at])) ? [at + 1] : []))
      .join(", ");
  const covered = columnsWhere((cards) => !cards.length);
  const unnamed = columnsWhere((cards) => cards.includes(HIDDEN));
  const surplus = [...cardsLeft(position)].filter(([, left]) => left < 0);
  const missing = DECK_SIZE - pilesOf(position).flat().length - RUN_LENGTH * runs.length;
  return [
    covered && gettext("Columns that need a face-up card: %(columns)s.", { columns: covered }),
    unnamed && gettext("Columns with an unknown card face up: %(columns)s.", { columns: unnamed }),
    surplus.length > 0 &&
      gettext("The deck does not have so many of these cards: %(cards)s.", {
        cards: surplus.map(([card]) => cardName(card)).join(", "),
      }),
    missing > 0 &&
      ngettext(
        "%(count)s card is missing. Check the columns, the deals left and the finished runs.",
        "%(count)s cards are missing. Check the columns, the deals left and the finished runs.",
        missing,
      ),
    missing < 0 &&
      ngettext(
        "There is %(count)s card too many. Check the columns, the deals left and the finished runs.",
        "There are %(count)s cards too many. Check the columns, the deals left and the finished runs.",
        -missing,
      ),
  ].flatMap((fault) => fault || []);
}

/** What a player can do with a position: where cards may go, auto-finish, and dead ends. */

import { COLUMNS, continues, HIDDEN } from "./cards.js";
import {
  begin,
  fittingCount,
  hasTooFewCards,
  isWon,
  play,
  runLength,
  writeShift,
} from "./rules.js";

const EVERY_COLUMN = [...Array(COLUMNS).keys()];

/** @param {Position} position */
export const faceDown = ({ down }) => down.reduce((sum, count) => sum + count);

/** @param {Position} position */
export const emptyColumns = (position) =>
  EVERY_COLUMN.filter((column) => !position.columns[column].length);

/**
 * The columns that take the top `count` cards of `source`, which must be a run.
 * @param {Position} position
 * @param {number} source
 * @param {number} count
 */
export const targets = (position, source, count) =>
  EVERY_COLUMN.filter(
    (target) =>
      !position.columns[target].length || fittingCount(position, source, target) === count,
  );

/**
 * Where a run goes when no column is named: onto its own suit (the longest run there), else onto
 * any card one rank higher (covering the shortest run), else into an empty column.
 * @param {Position} position
 * @param {number} source
 * @param {number} count
 * @returns {number | undefined}
 */
export function bestTarget(position, source, count) {
  const cards = position.columns[source];
  /** @param {number} target */
  const worth = (target) => {
    const onto = position.columns[target].at(-1);
    if (!onto) return -Infinity;
    const run = runLength(position, target);
    return continues(cards[cards.length - count], onto) ? run : -run;
  };
  return targets(position, source, count)
    .filter((target) => count < cards.length || position.columns[target].length)
    .sort((a, b) => worth(b) - worth(a) || a - b)[0];
}

/**
 * The moves with which auto-finish wins, or null if it is not certain to.
 * @param {Position} position
 */
export function finishingMoves(position) {
  if (isWon(position) || position.stock.length || position.down.some(Boolean)) return null;
  let progress = begin(position);
  while (!isWon(progress.position)) {
    const move = firstJoin(progress.position);
    if (!move) return null;
    progress = play(progress, move);
  }
  return progress.steps.map((step) => step.move);
}

/** @param {Position} position */
function firstJoin(position) {
  for (const source of EVERY_COLUMN) {
    const count = runLength(position, source);
    const head = position.columns[source].at(-count) ?? HIDDEN;
    const target = position.columns.findIndex(
      (cards, column) => column !== source && continues(head, cards.at(-1) ?? HIDDEN),
    );
    if (count && target >= 0) return writeShift({ source, target, count });
  }
  return null;
}

/**
 * Why the game cannot go on without an undo, or null if it can.
 * @param {Position} position
 * @returns {"too_few_cards" | "no_moves" | null}
 */
export function deadEnd(position) {
  const { columns, stock } = position;
  if (isWon(position) || columns.some((cards) => cards.at(-1) === HIDDEN)) return null;
  if (stock.length) return hasTooFewCards(position) ? "too_few_cards" : null;
  const canMove = EVERY_COLUMN.some((source) =>
    EVERY_COLUMN.some((target) => fittingCount(position, source, target)),
  );
  return canMove ? null : "no_moves";
}

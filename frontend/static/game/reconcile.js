/** Squares the moves that this tab made with the game that the server reports. */

import { COLUMNS, couldBe, HIDDEN } from "../rules/cards.js";
import { DEAL, IllegalMove, play } from "../rules/rules.js";

/**
 * The server's game, with no past.
 * @param {Game} game
 * @returns {Progress}
 */
export const progressOf = (game) => ({
  position: game.position,
  steps: [],
  moveCount: game.move_count,
  undoCount: game.undo_count,
});

/**
 * The game after each move in turn, as far as they are legal. The first item is `start`.
 * @param {Progress} start
 * @param {string[]} moves
 */
export function playOut(start, moves) {
  const line = [start];
  try {
    for (const move of moves) line.push(play(line[line.length - 1], move));
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
  }
  return line;
}

/**
 * `base` advanced to the server's game by the first of the `pending` moves, with the cards that
 * they turned up. Null if the server got there by other moves.
 * @param {Progress} base
 * @param {string[]} pending
 * @param {Game} game
 * @returns {Progress | null}
 */
export function acknowledge(base, pending, game) {
  const count = game.move_count - base.moveCount;
  const line = playOut(base, pending.slice(0, count));
  if (line.length <= count) return null;
  let reached = line[count];
  if (pending[count - 1] === DEAL) {
    // A dealt ace can finish a run, so the deal is played again with its cards known.
    const before = line[count - 1];
    reached = play({ ...before, position: withDealt(before.position, game.position) }, DEAL);
  }
  const position = reached.undoCount === game.undo_count && merge(reached.position, game.position);
  return position ? { ...reached, position } : null;
}

/**
 * @param {Position} before
 * @param {Position} after a deal
 */
function withDealt(before, after) {
  const dealt = before.columns.map(
    (cards, column) => after.columns[column][cards.length] ?? `A${cards[cards.length - 1][1]}`,
  );
  return { ...before, stock: [...dealt, ...before.stock.slice(COLUMNS)] };
}

/**
 * One position with every card that either knows, or null if they differ. A card that was seen and
 * then covered by an undo stays known, so showing it again needs no wait.
 * @param {Position} ours
 * @param {Position} theirs
 * @returns {Position | null}
 */
function merge(ours, theirs) {
  const [mine, other] = [ours, theirs].map(({ stock, columns }) => [stock, ...columns]);
  const agree =
    `${ours.down} ${ours.runs}` === `${theirs.down} ${theirs.runs}` &&
    mine.every(
      (cards, pile) =>
        cards.length === other[pile].length &&
        cards.every((card, index) => couldBe(card, other[pile][index])),
    );
  if (!agree) return null;
  const [stock, ...columns] = mine.map((cards, pile) =>
    cards.map((card, index) => (card === HIDDEN ? other[pile][index] : card)),
  );
  return { ...theirs, stock, columns };
}

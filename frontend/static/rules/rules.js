/**
 * The rules, as in the Python engine; both replay tests/games.json. They work on views: a card
 * that is turned up or dealt then stays hidden, and nothing moves from or onto it.
 */

import { gettext } from "../ui/words.js";
import { COLUMNS, continues, fullRun, HIDDEN, RUN_LENGTH, RUNS_TO_WIN, rank } from "./cards.js";

export const DEAL = "D";
export const UNDO = "U";

const SHIFT = /^(\d)-(\d)(?:x([1-9]|1[0-3]))?$/i;

export const REASONS = {
  bad_notation: gettext("That is not a move."),
  game_over: gettext("The game is over."),
  nothing_to_undo: gettext("There is no move to undo."),
  undo_disabled: gettext("Undo is off in this game."),
  stock_empty: gettext("The stock is empty."),
  empty_column: gettext("Fill every empty column before dealing."),
  too_few_cards: gettext(
    "Too few cards are left to fill all ten columns for a deal, so undo until there are enough.",
  ),
  too_long: gettext("A game can have at most 10,000 moves. Start it again, or begin a new one."),
  same_column: gettext("Cards must move to another column."),
  not_enough_cards: gettext("There is no face-up card to move there."),
  not_a_run: gettext("Only a descending run of one suit moves together."),
  wrong_rank: gettext("Cards go onto a card one rank higher, or into an empty column."),
};

export class IllegalMove extends Error {
  /**
   * @param {keyof typeof REASONS} code
   * @param {keyof typeof REASONS} [reason] a more exact one than the code's own
   */
  constructor(code, reason = code) {
    super(REASONS[reason]);
    this.code = code;
  }
}

/** @param {Shift} shift */
export const writeShift = ({ source, target, count }) => `${source}-${target}x${count}`;

/**
 * Null for anything but a move between columns. A count that was left out reads as 0.
 * @param {string} move
 * @returns {Shift | null}
 */
export function readShift(move) {
  const match = SHIFT.exec(move);
  return match && { source: +match[1], target: +match[2], count: +(match[3] ?? 0) };
}

/** @param {Position} position */
export const isWon = (position) => position.runs.length === RUNS_TO_WIN;

/**
 * Whether the stock can never be dealt, so that only undo helps.
 * @param {Position} position
 */
export const hasTooFewCards = ({ columns, stock }) =>
  stock.length > 0 && columns.flat().length < COLUMNS;

/**
 * The undone moves that can be made again after `move`, the next one last.
 * @param {string[]} undone as they were before it
 * @param {Progress} before
 * @param {string} move
 */
export function redoable(undone, before, move) {
  if (move === UNDO) return [...undone, before.steps[before.steps.length - 1].move];
  return undone.at(-1) === move ? undone.slice(0, -1) : [];
}

/** @param {Step} step */
export const reveals = (step) => step.move === DEAL || step.turned.length > 0;

/** @param {Progress} progress */
export const score = ({ position, moveCount }) => 500 - moveCount + 100 * position.runs.length;

/**
 * How many cards on top of a column can be picked up together.
 * @param {Position} position
 * @param {number} column
 */
export function runLength(position, column) {
  const cards = position.columns[column];
  if (!cards.length || cards.at(-1) === HIDDEN) return 0;
  let start = cards.length - 1;
  while (start > position.down[column] && continues(cards[start], cards[start - 1])) start--;
  return cards.length - start;
}

/**
 * How many cards of the source's run fit on the target: all of them if it is empty, 0 if none do.
 * @param {Position} position
 * @param {number} source
 * @param {number} target
 */
export function fittingCount(position, source, target) {
  const run = runLength(position, source);
  const [top, onto] = [position.columns[source].at(-1), position.columns[target].at(-1)];
  if (source === target || !top) return 0;
  if (!onto) return run;
  const gap = rank(onto) - rank(top);
  return gap >= 1 && gap <= run ? gap : 0;
}

/**
 * @param {Position} position
 * @returns {Progress}
 */
export const begin = (position) => ({ position, steps: [], moveCount: 0, undoCount: 0 });

/**
 * The game after a move, deal or undo, which is left unchanged. Throws `IllegalMove`.
 * @param {Progress} progress
 * @param {string} move
 * @returns {Progress}
 */
export function play({ position, steps, moveCount, undoCount }, move) {
  const shift = readShift(move);
  const action = move.toUpperCase();
  if (!shift && action !== DEAL && action !== UNDO) throw new IllegalMove("bad_notation");
  if (isWon(position)) throw new IllegalMove("game_over");
  const next = { ...position, columns: [...position.columns], down: [...position.down] };
  if (action === UNDO) {
    const last = steps.at(-1);
    if (!last) throw new IllegalMove("nothing_to_undo");
    takeBack(next, last);
    const kept = steps.slice(0, -1);
    return { position: next, steps: kept, moveCount: moveCount + 1, undoCount: undoCount + 1 };
  }
  const step = { move: shift ? shiftCards(next, shift) : dealCards(next), ...tidy(next) };
  return { position: next, steps: [...steps, step], moveCount: moveCount + 1, undoCount };
}

/**
 * @param {Position} position
 * @param {Shift} shift
 */
function shiftCards(position, { source, target, count }) {
  if (source === target) throw new IllegalMove("same_column");
  const faceUp = position.columns[source].length - position.down[source];
  if ((count || 1) > faceUp) throw new IllegalMove("not_enough_cards");
  if ((count || 1) > runLength(position, source)) throw new IllegalMove("not_a_run");
  const fitting = fittingCount(position, source, target);
  const shift = { source, target, count: count || fitting };
  if (position.columns[target].length && (!fitting || shift.count !== fitting)) {
    throw new IllegalMove("wrong_rank");
  }
  carry(position.columns, shift);
  return writeShift(shift);
}

/** @param {Position} position */
function dealCards(position) {
  const { columns, stock } = position;
  if (!stock.length) throw new IllegalMove("stock_empty");
  if (hasTooFewCards(position)) throw new IllegalMove("empty_column", "too_few_cards");
  if (columns.some((cards) => !cards.length)) throw new IllegalMove("empty_column");
  position.columns = columns.map((cards, column) => [...cards, stock[column]]);
  position.stock = stock.slice(COLUMNS);
  return DEAL;
}

/**
 * Lifts finished runs off and turns uncovered cards up.
 * @param {Position} position
 */
function tidy(position) {
  const { columns, down } = position;
  const [lifted, turned] = /** @type {number[][]} */ ([[], []]);
  for (let column = 0; column < COLUMNS; column++) {
    if (runLength(position, column) === RUN_LENGTH) {
      position.runs = [...position.runs, columns[column][columns[column].length - 1][1]];
      columns[column] = columns[column].slice(0, -RUN_LENGTH);
      lifted.push(column);
    }
    if (down[column] > 0 && down[column] === columns[column].length) {
      down[column]--;
      turned.push(column);
    }
  }
  return { lifted, turned };
}

/**
 * @param {Position} position
 * @param {Step} step
 */
function takeBack(position, { move, lifted, turned }) {
  const { columns, down, runs } = position;
  for (const column of turned) down[column]++;
  const kept = runs.length - lifted.length;
  for (const [index, column] of lifted.entries()) {
    columns[column] = [...columns[column], ...fullRun(runs[kept + index])];
  }
  position.runs = runs.slice(0, kept);
  const shift = readShift(move);
  if (shift) {
    carry(columns, { source: shift.target, target: shift.source, count: shift.count });
  } else {
    position.stock = [...columns.map((cards) => cards[cards.length - 1]), ...position.stock];
    position.columns = columns.map((cards) => cards.slice(0, -1));
  }
}

/**
 * @param {Card[][]} columns
 * @param {Shift} shift
 */
function carry(columns, { source, target, count }) {
  columns[target] = [...columns[target], ...columns[source].slice(-count)];
  columns[source] = columns[source].slice(0, -count);
}

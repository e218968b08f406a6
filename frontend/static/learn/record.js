/** What this browser remembers of the lessons: which are done, and the moves of those begun. */

import { begin, play } from "../rules/rules.js";
import { onStored, store, stored } from "../ui/storage.js";

/** @typedef {import("./lessons.js").BeginnersLesson} BeginnersLesson */

/** Each lesson has keys of its own, so that two tabs cannot undo each other's work. */
const [DONE, MOVES] = ["learn:done:", "learn:moves:"];

/** @param {BeginnersLesson} lesson */
export const isDone = ({ name }) => stored(DONE + name) === true;

/** @param {() => void} listener called when another tab finishes a lesson */
export const onDone = (listener) => onStored(DONE, listener);

/** @param {BeginnersLesson} lesson */
export function keepDone({ name }) {
  store(DONE + name, true);
  store(MOVES + name, null);
}

/** @type {(lesson: BeginnersLesson, moves: string[]) => void} */
export const keepMoves = ({ name }, moves) => store(MOVES + name, moves.length ? moves : null);

/**
 * The lesson as it was left, or its start if what was kept cannot be played.
 * @param {BeginnersLesson} lesson
 * @returns {Progress}
 */
export function resumed({ name, position }) {
  try {
    return (stored(MOVES + name) ?? []).reduce(play, begin(position));
  } catch {
    return begin(position);
  }
}

/** The moves on the board. What is learnt of a card goes into the first position, and so stays. */

import { playOut } from "../game/reconcile.js";
import { HIDDEN } from "../rules/cards.js";
import { begin, DEAL } from "../rules/rules.js";
import { clamp } from "../table/layout.js";
import { STOCK } from "../table/piles.js";
import { cardAt } from "./deck.js";

/** @typedef {import("./deck.js").Place} Place */
/**
 * @typedef {object} Notes
 * @property {Position} given the first position, as it was set up
 * @property {Position} start the same, with the cards that have been named since
 * @property {string[]} moves with no undo
 * @property {number} at how many of them the table shows
 */

/** @type {(position: Position, moves?: string[], at?: number) => Notes} */
export const notesOf = (position, moves = [], at = 0) => ({
  given: position,
  start: position,
  moves,
  at,
});

/**
 * A game after that many moves. It goes on as the game did, unless the game took a move back.
 * @type {(game: Pick<Replay, "position" | "moves">, move: number) => Notes}
 */
export function notesOfGame({ position, moves }, move) {
  const line = playOut(begin(position), moves);
  const [then, last] = [move, moves.length].map((at) => line[at].steps.map((step) => step.move));
  const goesOn = then.every((each, at) => each === last[at]);
  return notesOf(position, goesOn ? last : then, then.length);
}

export class Line {
  /** @type {Progress[]} */
  #states = [];

  /** @param {Notes} notes */
  constructor(notes) {
    this.notes = notes;
    this.#change({});
  }

  get progress() {
    return this.#states[this.notes.at];
  }

  /** The places in the first position of the cards that the last move showed, if not given. */
  get shown() {
    const { position, steps } = this.progress;
    const { given } = this.notes;
    const step = steps.at(-1);
    const first = given.stock.length - position.stock.length - position.columns.length;
    const dealt = position.columns.map((_, column) => ({ pile: STOCK, row: first + column }));
    const turned = step?.turned.map((pile) => ({ pile, row: position.down[pile] })) ?? [];
    const places = [...(step?.move === DEAL ? dealt : []), ...turned];
    return places.filter((place) => cardAt(given, place) === HIDDEN);
  }

  /** Those of them that have still to be named. */
  get unnamed() {
    return this.shown.filter((place) => cardAt(this.notes.start, place) === HIDDEN);
  }

  /** @param {number} at */
  seek(at) {
    this.notes = { ...this.notes, at: clamp(at, 0, this.notes.moves.length) };
  }

  /** @param {string} move the later moves are kept if it is the next of them */
  play(move) {
    const { moves, at } = this.notes;
    if (moves[at] !== move) this.goOnWith([move]);
    this.seek(at + 1);
  }

  /** @param {string[]} next in place of the later moves */
  goOnWith(next) {
    const { moves, at } = this.notes;
    this.#change({ moves: [...moves.slice(0, at), ...next] });
  }

  /** @param {Position} start with other cards named. The later moves stay, as far as they fit. */
  learn(start) {
    const { moves } = this.notes;
    this.#change({ start, moves: moves.slice(0, playOut(begin(start), moves).length - 1) });
  }

  /** @param {Partial<Notes>} changes */
  #change(changes) {
    this.notes = { ...this.notes, ...changes };
    this.#states = playOut(begin(this.notes.start), this.notes.moves);
  }
}

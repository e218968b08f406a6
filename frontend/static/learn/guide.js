/** Finds the way to a lesson's goal from wherever the player has got to. It sees every card. */

import { emptyColumns, faceDown } from "../rules/choices.js";
import { begin, DEAL, fittingCount, play, writeShift } from "../rules/rules.js";
import { joins, objection } from "./lessons.js";

/** A search runs between two moves, so it gives up after this many positions. */
const MOST_POSITIONS = 10_000;
/**
 * What an undealt card counts for, in one search after another. The first leaves the deal until
 * last, as a player should. It can lose itself in tidying, so the second is eager to deal.
 */
const STOCK_WEIGHTS = [3, 6];

/** @param {Position} position */
const keyOf = ({ columns, down }) => `${down} ${columns.join("|")}`;

/**
 * A guess at the work left before a win, counted in moves. It is high, to keep a search short.
 * @param {Position} position
 * @param {number} stockWeight
 */
const workLeft = (position, stockWeight) =>
  stockWeight * position.stock.length +
  3 * (position.columns.flat().length - joins(position)) +
  2 * (faceDown(position) + position.columns.filter((cards) => cards.length).length);

/**
 * The legal moves, with only whole runs going into an empty column, and only into the first.
 * @param {Position} position
 */
function* movesFrom(position) {
  const [firstEmpty, ...otherEmpties] = emptyColumns(position);
  for (const source of position.columns.keys()) {
    for (const target of position.columns.keys()) {
      const count = otherEmpties.includes(target) ? 0 : fittingCount(position, source, target);
      if (count) yield writeShift({ source, target, count });
      // Before a deal, a run may have to be split to fill every column.
      if (count > 1 && target === firstEmpty && position.stock.length)
        yield writeShift({ source, target, count: 1 });
    }
  }
  if (position.stock.length && firstEmpty === undefined) yield DEAL;
}

export class Guide {
  /**
   * The way on from each position on a line found so far. Hints keep to it, so they never circle.
   * @type {Map<string, string[] | null>}
   */
  #ways = new Map();
  #lesson;

  /** @param {import("./lessons.js").BeginnersLesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    if (lesson.win) this.#remember(lesson.position, lesson.win);
  }

  /**
   * Moves that the lesson accepts and that end at its goal, or null if none were found.
   * @param {Position} position
   */
  wayOn(position) {
    const key = keyOf(position);
    if (!this.#ways.has(key)) {
      let line = null;
      for (const weight of STOCK_WEIGHTS) line ??= this.#search(position, weight);
      if (line) this.#remember(position, line);
      else this.#ways.set(key, null);
    }
    return this.#ways.get(key) ?? null;
  }

  /** @type {(start: Position, line: string[]) => void} */
  #remember(start, line) {
    let progress = begin(start);
    for (const [index, move] of line.entries()) {
      this.#ways.set(keyOf(progress.position), line.slice(index));
      progress = play(progress, move);
    }
  }

  /**
   * A short lesson is searched by the length of the line alone, and a game by its promise too.
   * @param {Position} start
   * @param {number} stockWeight
   */
  #search(start, stockWeight) {
    const lesson = this.#lesson;
    const seen = new Set([keyOf(start)]);
    /** @type {{position: Position, line: string[]}[][]} by cost, with gaps */
    const waiting = [[{ position: start, line: [] }]];
    while (seen.size < MOST_POSITIONS) {
      const visit = waiting.find((visits) => visits?.length)?.shift();
      if (!visit) break;
      for (const move of movesFrom(visit.position)) {
        const { position } = play(begin(visit.position), move);
        const key = keyOf(position);
        if (seen.has(key) || objection(lesson, visit.position, move, position)) continue;
        seen.add(key);
        const line = [...visit.line, move];
        if (lesson.isMet(position, lesson.position)) return line;
        const cost = line.length + (lesson.win ? workLeft(position, stockWeight) : 0);
        waiting[cost] ??= [];
        waiting[cost].push({ position, line });
      }
    }
    return null;
  }
}

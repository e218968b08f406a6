import assert from "node:assert/strict";
import test from "node:test";
import { Guide } from "../static/learn/guide.js";
import { LESSONS, objection } from "../static/learn/lessons.js";
import { targets } from "../static/rules/choices.js";
import { begin, play, runLength, writeShift } from "../static/rules/rules.js";

const [WALKS, STEPS] = [6, 5];

/**
 * Every move between columns, parts of runs included.
 * @param {Position} position
 */
const shifts = (position) =>
  [...position.columns.keys()].flatMap((source) =>
    Array.from({ length: runLength(position, source) }, (_, index) => index + 1).flatMap((count) =>
      targets(position, source, count).map((target) => writeShift({ source, target, count })),
    ),
  );

/** @type {(position: Position, move: string) => Position} */
const after = (position, move) => play(begin(position), move).position;

for (const lesson of LESSONS) {
  /** @param {Position} position */
  const isMet = (position) => lesson.isMet(position, lesson.position);
  /** @type {(position: Position, move: string) => boolean} */
  const accepts = (position, move) => !objection(lesson, position, move, after(position, move));

  /** @type {(guide: Guide, from: Position) => void} */
  const followHints = (guide, from) => {
    const length = guide.wayOn(from)?.length ?? assert.fail("no way on");
    let position = from;
    for (let made = 0; made < length; made++) {
      const [move] = guide.wayOn(position) ?? assert.fail("the hints gave out");
      assert.ok(accepts(position, move));
      position = after(position, move);
    }
    assert.ok(isMet(position));
  };

  test(`${lesson.name}: hints reach the goal from the start, and after stray moves`, () => {
    const guide = new Guide(lesson);
    assert.ok(!isMet(lesson.position));
    followHints(guide, lesson.position);
    let [seed, led, astray] = [1, 0, 0];
    for (let walk = 0; walk < WALKS; walk++) {
      let position = lesson.position;
      for (let step = 0; step < STEPS; step++) {
        const moves = shifts(position).filter((move) => accepts(position, move));
        if (!moves.length) break;
        seed = (seed * 48271) % (2 ** 31 - 1);
        position = after(position, moves[seed % moves.length]);
        if (isMet(position)) break;
        if (guide.wayOn(position)) {
          followHints(guide, position);
          led++;
        } else astray++;
      }
    }
    assert.ok(led > 4 * astray, `led on from ${led} positions, and not from ${astray}`);
  });
}

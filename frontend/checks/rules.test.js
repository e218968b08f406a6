import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { bestTarget, deadEnd, finishingMoves, targets } from "../static/rules/choices.js";
import { begin, IllegalMove, play, score, UNDO } from "../static/rules/rules.js";
import { GAMES } from "./games.js";

for (const { name, start, moves, end } of GAMES) {
  test(name, () => {
    let progress = begin(start);
    /** @param {string} text */
    const outcome = (text) => {
      try {
        progress = play(progress, text);
      } catch (error) {
        if (error instanceof IllegalMove) return error.code;
        throw error;
      }
      const undone = { move: UNDO, lifted: [], turned: [] };
      const step = text.toUpperCase() === UNDO ? undone : progress.steps[progress.steps.length - 1];
      const { columns, down, stock, runs } = progress.position;
      const piles = [...columns, down, stock, runs].join("/");
      const checksum = createHash("sha256").update(piles).digest("hex").slice(0, 8);
      const finish = finishingMoves(progress.position)?.join(" ") ?? null;
      return [step.move, step.lifted, step.turned, score(progress), checksum, finish];
    };
    for (const [index, [text, expected]] of moves.entries()) {
      assert.deepEqual(outcome(text), expected, `move ${index}: ${text}`);
    }
    assert.deepEqual(progress.position, end);
  });
}

/**
 * Face-up columns, parted by `|`. Those not named hold an ace.
 * @param {string} text
 * @returns {Position}
 */
function table(text, stock = 0) {
  const named = text.split("|").map((column) => column.split(" ").filter(Boolean));
  const columns = Array.from({ length: 10 }, (_, column) => named[column] ?? ["AC"]);
  return { suits: 4, columns, down: Array(10).fill(0), stock: Array(stock).fill("??"), runs: [] };
}

test("the best spot is the own suit, then any higher card, then an empty column", () => {
  assert.equal(bestTarget(table("KD 5S | | 6H | 6S | 7S 6S"), 0, 1), 4);
  assert.equal(bestTarget(table("KD 5S | | 7H 6H | 6D"), 0, 1), 3);
  assert.equal(bestTarget(table("KD 5S | 7S | | "), 0, 1), 2);
  assert.equal(bestTarget(table("5S | 7S | | "), 0, 1), undefined);
});

test("only columns that take exactly the held cards are targets", () => {
  const position = table("6S 5S | 7H | 6H | | ??");
  assert.deepEqual(targets(position, 0, 2), [1, 3]);
  assert.deepEqual(targets(position, 0, 1), [2, 3]);
});

test("dead ends", () => {
  assert.equal(deadEnd(table("KS | 5S")), "no_moves");
  assert.equal(deadEnd(table("KS | 5S", 10)), null);
  assert.equal(deadEnd(table("KS | 2S")), null);
  assert.equal(deadEnd(table("KS | ??")), null);
  assert.equal(deadEnd(table("KS | ", 10)), "too_few_cards");
  assert.equal(deadEnd(table("KS QS | ", 10)), null);
});

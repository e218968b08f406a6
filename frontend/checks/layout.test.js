import assert from "node:assert/strict";
import { test } from "node:test";
import { Layout } from "../static/table/layout.js";

const PILE = { x: 0, y: 0, width: 57, height: 44 };

for (const [width, height] of [
  [358, 430],
  [512, 326],
  [750, 755],
  [1394, 690],
]) {
  test(`every column fits in ${width} by ${height}, with a strip of each card showing`, () => {
    for (const cards of /** @type {const} */ (["small", "usual", "large"])) {
      const layout = new Layout({ x: 0, y: 0, width, height }, PILE, PILE, cards);
      for (let size = 1; size <= 30; size++) {
        for (let down = 0; down <= Math.min(5, size - 1); down++) {
          const spots = layout.column(9, size, down);
          assert.ok(spots.every((spot) => spot.y + spot.height <= height));
          assert.ok(spots.every((spot) => spot.x + layout.width <= width));
          assert.ok(spots.slice(down).every((spot) => spot.strip >= 10));
        }
      }
    }
  });
}

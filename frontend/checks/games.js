/** The test games that the Python engine replays too. */

import { readFileSync } from "node:fs";

/**
 * Each move comes with the code of its refusal, or with what it did: its full notation, the columns
 * lifted and turned, the score, a checksum of the position, and the auto-finish line if there is one.
 * @type {{name: string, start: Position, moves: [string, string | unknown[]][], end: Position}[]}
 */
export const GAMES = JSON.parse(
  readFileSync(new URL("../../tests/games.json", import.meta.url), "utf8"),
);

/** The frozen shuffle, as in the Python engine. With it, a page lays out an open deal by itself. */

import { COLUMNS, MAX_DEAL_NUMBER, RANKS, RUNS_TO_WIN } from "./cards.js";
import { sha256 } from "./sha256.js";

const LAID_OUT = 54;
const WORD_RANGE = 2 ** 32;

/**
 * @param {string} prefix
 * @returns {Generator<number, never>}
 */
function* words(prefix) {
  for (let block = 0; ; block++) {
    for (const word of sha256(`${prefix}:${block}`).match(/.{8}/g) ?? []) yield Number(`0x${word}`);
  }
}

/**
 * The first position, with every card known.
 * @param {Seed} seed
 * @returns {Position}
 */
export function layOut({ suits, number, secret, position }) {
  if (position) return position;
  const sets = [..."SHDC".slice(0, suits).repeat(RUNS_TO_WIN / suits)];
  const cards = sets.flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const random = words(`spider-v1:${suits}:${number ?? secret}`);
  for (let last = cards.length - 1; last > 0; last--) {
    let word = WORD_RANGE;
    while (word >= WORD_RANGE - (WORD_RANGE % (last + 1))) word = random.next().value;
    const other = word % (last + 1);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  const columns = Array.from({ length: COLUMNS }, (_, column) =>
    cards.filter((_, index) => index < LAID_OUT && index % COLUMNS === column),
  );
  const down = columns.map((column) => column.length - 1);
  return { suits, columns, down, stock: cards.slice(LAID_OUT), runs: [] };
}

export const randomNumber = () => 1 + Math.floor(Math.random() * MAX_DEAL_NUMBER);

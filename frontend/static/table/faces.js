/** A card's face: a top strip that is clear at any size, and a picture below it. */

import { COURTS } from "./courts.js";
import { index, pip } from "./glyphs.js";

const [LEFT, CENTRE, RIGHT] = [29, 50, 71];
const [TOP, MIDDLE, BOTTOM] = [41, 71, 101];

/**
 * The heights of the pips in each side column, then in the centre column.
 * @type {Record<string, [number[], number[]]>}
 */
const PIPS = {
  2: [[], [TOP + 5, BOTTOM - 5]],
  3: [[], [TOP, MIDDLE, BOTTOM]],
  4: [[TOP + 3, BOTTOM - 3], []],
  5: [[TOP + 3, BOTTOM - 3], [MIDDLE]],
  6: [[TOP, MIDDLE, BOTTOM], []],
  7: [[TOP, MIDDLE, BOTTOM], [56]],
  8: [
    [TOP, MIDDLE, BOTTOM],
    [56, 86],
  ],
  9: [[TOP, 61, 81, BOTTOM], [MIDDLE]],
  T: [
    [TOP, 61, 81, BOTTOM],
    [51, 91],
  ],
};

/** @param {Card} card */
function pips([rank, suit]) {
  if (rank === "A") {
    return `<circle class="ring" cx="50" cy="71" r="35"/>${pip(suit, CENTRE, MIDDLE - 1, 44)}`;
  }
  const [sides, centre] = PIPS[rank];
  const size = sides.length > 3 ? 18 : 21;
  /** @type {(x: number) => (y: number) => string} */
  const at = (x) => (y) => pip(suit, x, y, y > MIDDLE ? -size : size);
  return [...sides.map(at(LEFT)), ...sides.map(at(RIGHT)), ...centre.map(at(CENTRE))].join("");
}

/**
 * SVG markup. The style sheet shows the `full` picture on large cards and the `plain` on small.
 * @param {Card} card
 */
export function face(card) {
  const court = COURTS[card[0]];
  const footer = `<g transform="translate(94 136) scale(-.85)">${index(card)}</g>`;
  return `<svg class="index" viewBox="0 0 38 20">${index(card)}</svg>
    <svg class="picture" viewBox="0 0 100 142">
      <g class="full">${court ?? pips(card) + footer}</g>
      <g class="plain">${pip(card[1], CENTRE, 97, 62)}</g>
    </svg>`;
}

/** Ranks and suits as paths, so that they are equally bold and narrow on every device. */

/**
 * Centre lines in a box 14 wide (19 for the ten) and 20 high.
 * @type {Record<string, string>}
 */
const RANK_STROKES = {
  A: "M1.7 18 7 2l5.3 16M3.5 13.5h7",
  2: "M2.2 6C2.5.8 11.8.5 11.8 6.4c0 4.1-9.6 7-9.6 11.6H12",
  3: "M2.5 2h9l-5 6.3C13.8 7.8 13.8 18 6.8 18c-2.3 0-4-1-4.8-2.7",
  4: "M9.8 18V2L1.6 13.7h11.2",
  5: "M11.3 2H3.5l-.7 7.5C7 6.5 12 8.5 12 13c0 6-7.8 6.4-9.8 2.7",
  6: "M10.5 2.5C5 .5 2 5 2 13a5 5 0 1 0 10 0 5 4.7 0 0 0-10 0",
  7: "M2 2h10L5.5 18",
  8: "M7 9.5a4.2 3.75 0 1 1 0-7.5 4.2 3.75 0 1 1 0 7.5 5 4.25 0 1 0 0 8.5 5 4.25 0 1 0 0-8.5",
  9: "M3.5 17.5C9 19.5 12 15 12 7A5 5 0 1 0 2 7a5 4.7 0 0 0 10 0",
  T: "M1.4 3.5 3.4 2v16M8.7 6.5a4.2 4.5 0 0 1 8.4 0v7a4.2 4.5 0 0 1-8.4 0z",
  J: "M6 2h5v11.5c0 6-8.5 6-8.7.7",
  Q: "M2 7a5 5 0 0 1 10 0v6a5 5 0 0 1-10 0zm5.7 6 5.3 5.3",
  K: "M2.5 2v16M12 2 2.5 12M6.2 8.8l6.1 9.2",
};

/**
 * Outlines in a box of 20 by 20.
 * @type {Record<string, string>}
 */
const SUIT_SHAPES = {
  S: "M10 0c3 4.5 9 7.5 9 12s-6 5.5-8.1 1.8q.3 4.2 2.6 6.2h-7q2.3-2 2.6-6.2C7 17.5 1 16.5 1 12S7 4.5 10 0",
  H: "M10 19.5C6 14.5.7 11.5.7 6.3.7.6 8.3-.5 10 5c1.7-5.5 9.3-4.4 9.3 1.3 0 5.2-5.3 8.2-9.3 13.2",
  D: "M10 0q3.5 5.5 8.3 10-4.8 4.5-8.3 10-3.5-5.5-8.3-10Q6.5 5.5 10 0",
  C: "M7.9 8.8a4.5 4.5 0 1 1 4.2 0l.4.3a4.4 4.4 0 1 1-1.6 4.3q.3 4.6 2.6 6.6h-7q2.3-2 2.6-6.6a4.4 4.4 0 1 1-1.6-4.3z",
};

/**
 * @param {string} suit
 * @param {number} x of its centre
 * @param {number} y of its centre
 * @param {number} size negative to draw it upside down
 */
export const pip = (suit, x, y, size) =>
  `<path transform="translate(${x} ${y}) scale(${size / 20}) translate(-10 -10)" d="${SUIT_SHAPES[suit]}"/>`;

/**
 * Rank and suit side by side, in a box of 38 by 20.
 * @param {Card} card
 */
export const index = ([rank, suit]) =>
  `<path class="rank" d="${RANK_STROKES[rank]}"/>${pip(suit, rank === "T" ? 29.8 : 26.5, 10, 17.5)}`;

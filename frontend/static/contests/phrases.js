/** Short labels that several tables and lists share. */

import { isolated, ngettext, pgettext } from "../ui/words.js";

export const RUNS = 8;

/** @param {number} done */
export const runsOfAll = (done) =>
  // Translators: such as “3/8 runs”, for completed suits.
  ngettext("%(done)s/%(count)s run", "%(done)s/%(count)s runs", RUNS, { done });

/** @param {number} count */
export const faceDownCount = (count) =>
  // Translators: a number of cards.
  ngettext("%(count)s face down", "%(count)s face down", count);

/**
 * `Ana, Bo, Cy`, with the language's own comma.
 * @param {string[]} items
 */
export const commaList = (items) =>
  items.map(isolated).join(pgettext("between the items of a list", ", "));

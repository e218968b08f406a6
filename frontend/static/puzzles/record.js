/** A player's puzzle rating and streak, as the profiles and the page of puzzles show them. */

import { figures } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gettext } from "../ui/words.js";

/** @param {PuzzleRecord} record */
export const recordFigures = ({ rating, provisional, solved, missed, streak }) =>
  figures({
    [gettext("Puzzle rating")]: `${rating}${provisional ? "?" : ""}`,
    [gettext("Solved–missed")]: `${solved}–${missed}`,
    [gettext("Puzzle streak")]: streak,
  });

/**
 * Fills a profile's panel, and shows it if there is something to show.
 * @param {HTMLElement} panel
 * @param {PuzzleRecord} record
 */
export function showPuzzleRecord(panel, record) {
  const title = h("h2", {}, h("a", { href: "/puzzles" }, gettext("Puzzles")));
  panel.replaceChildren(title, recordFigures(record));
  panel.hidden = !(record.solved || record.missed || record.best_streak);
}

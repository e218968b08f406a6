/** Shows a hint's line one move at a time, for as long as the player follows it. */

import { DEAL, readShift } from "../rules/rules.js";
import { gripName } from "../table/labels.js";
import { toast } from "../ui/toast.js";
import { gettext } from "../ui/words.js";

export class Hints {
  /** Why the last hint had no move to offer, until the game goes on. */
  deadEnd = "";
  /** @type {string[]} */
  #line = [];
  /** The move count at which the line's first move is due. */
  #due = -1;
  #board;

  /** @param {Pick<import("./board.js").Board, "table" | "announce">} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * @param {{moves: string[], reason: string}} hint with no reason, its first move is named
   * @param {Progress} progress the game that it is about
   */
  begin({ moves, reason }, progress) {
    this.#line = moves;
    this.#due = progress.moveCount;
    this.deadEnd = moves.length ? "" : reason;
    const next = this.#point(progress.position);
    if (next) toast(reason || next);
  }

  /** @param {Progress} progress */
  follow({ moveCount, steps, position }) {
    if (moveCount === this.#due) return;
    const followed = moveCount === this.#due + 1 && steps.at(-1)?.move === this.#line[0];
    this.#line = followed ? this.#line.slice(1) : [];
    this.#due = moveCount;
    this.deadEnd = "";
    const next = this.#point(position);
    if (next) toast(next);
  }

  /**
   * Marks the line's next move, and returns it in words.
   * @param {Position} position
   */
  #point(position) {
    const [move] = this.#line;
    const shift = readShift(move ?? "");
    this.#board.table.mark({ hint: move === DEAL ? "stock" : shift });
    if (!shift) return move && gettext("Next, deal.");
    this.#board.announce(
      gettext("Hint: from column %(source)s to column %(target)s.", {
        source: shift.source + 1,
        target: shift.target + 1,
      }),
    );
    return gettext("Next, move the %(cards)s.", { cards: gripName(position, shift) });
  }
}

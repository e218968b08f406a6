/**
 * The game as this tab sees it: what the server has confirmed, then the moves that it has not.
 * Those are kept in storage, so a reload is no different from a reconnection.
 */

import { DEAL, IllegalMove, isWon, play, reveals, UNDO } from "../rules/rules.js";
import { store, stored } from "../ui/storage.js";
import { acknowledge, playOut, progressOf } from "./reconcile.js";

/** The most moves that the server takes in one list. */
const LONGEST_LIST = 1000;

export class MoveQueue {
  /**
   * Moves played here and not yet confirmed.
   * @type {string[]}
   */
  pending = [];
  /**
   * Undone moves, the next to redo last.
   * @type {string[]}
   */
  undone = [];
  /** Whether moves from before a reload no longer fitted the game. */
  lostStoredMoves = false;
  /** The confirmed game, then the game after each pending move. */
  #line;
  #key;
  /** Whether the stored moves are this tab's to remove. */
  #saved = false;

  /** @param {Game} game */
  constructor(game) {
    /** The server's latest word. */
    this.game = game;
    this.#key = `game:${game.id}`;
    this.#line = [progressOf(game)];
    const saved = stored(this.#key);
    if (!saved) return;
    this.#saved = true;
    this.undone = saved.undone;
    this.#rebase(saved.confirmed, saved.pending);
    this.lostStoredMoves = this.receive(game);
  }

  get confirmed() {
    return this.#line[0];
  }

  /** What the player sees. */
  get progress() {
    return this.#line[this.#line.length - 1];
  }

  get over() {
    return this.game.status !== "playing" || isWon(this.progress.position);
  }

  get canUndo() {
    return this.game.undo && !this.over && this.progress.steps.length > 0;
  }

  /** Whether undo needs older steps than this tab has seen. */
  get lacksSteps() {
    const { steps, moveCount, undoCount } = this.confirmed;
    return this.game.undo && !this.over && steps.length < moveCount - 2 * undoCount;
  }

  /**
   * Throws `IllegalMove`.
   * @param {string} move with its count written out
   */
  play(move) {
    if (this.over) throw new IllegalMove("game_over");
    if (move === UNDO && !this.game.undo) throw new IllegalMove("undo_disabled");
    const before = this.progress;
    this.#line.push(play(before, move));
    this.pending.push(move);
    if (move === UNDO) this.undone.push(before.steps[before.steps.length - 1].move);
    else if (this.undone.pop() !== move) this.undone = [];
    this.#save();
  }

  /**
   * Takes in a game from the server. They may arrive twice or out of order.
   * @param {Game} game
   * @returns {boolean} whether moves made here had to be dropped
   */
  receive(game) {
    const count = game.move_count - this.confirmed.moveCount;
    const ended = game.status !== "playing";
    if (count < 0 || (this.game.status !== "playing" && !ended)) return false;
    this.game = game;
    const reached = acknowledge(this.confirmed, this.pending, game);
    const waiting = reached ? this.pending.slice(count) : this.pending;
    if (!reached) this.undone = [];
    this.#rebase(reached ?? progressOf(game), reached && !ended ? waiting : []);
    return this.pending.length < waiting.length;
  }

  /**
   * Drops a list that the server refused, and all that followed it. The steps go too, since a
   * refusal means that this tab had the game wrong.
   * @param {number} after the move count that the list built on
   */
  refuse(after) {
    const kept = this.pending.slice(0, Math.max(0, after - this.confirmed.moveCount));
    this.undone = [];
    this.#rebase(kept.length ? this.confirmed : progressOf(this.game), kept);
  }

  /**
   * Starts again from a game that is behind what was confirmed, as after a restored backup.
   * @param {Game} game
   */
  rewind(game) {
    this.game = game;
    this.refuse(0);
  }

  /** @param {Step[]} steps the confirmed game's whole undo stack */
  learnSteps(steps) {
    this.#rebase({ ...this.confirmed, steps }, this.pending);
  }

  /**
   * The next list to send once `after` moves have been. It ends at the first move that shows a
   * card, and nothing follows a deal until that is confirmed, as the deal may lift a run off.
   * @param {number} after
   */
  listAfter(after) {
    const start = after - this.confirmed.moveCount;
    if (this.pending.slice(0, start).includes(DEAL)) return [];
    const moves = this.pending.slice(start, start + LONGEST_LIST);
    const reveal = moves.findIndex((move, index) => {
      const step = this.#line[start + index + 1].steps.at(-1);
      return move !== UNDO && step && reveals(step);
    });
    return reveal < 0 ? moves : moves.slice(0, reveal + 1);
  }

  /**
   * @param {Progress} confirmed
   * @param {string[]} pending
   */
  #rebase(confirmed, pending) {
    this.#line = playOut(confirmed, pending);
    this.pending = pending.slice(0, this.#line.length - 1);
    this.#save();
  }

  #save() {
    const { confirmed, pending, undone } = this;
    const needed = this.game.status === "playing" && pending.length + undone.length > 0;
    if (needed || this.#saved) store(this.#key, needed ? { confirmed, pending, undone } : null);
    this.#saved = needed;
  }
}

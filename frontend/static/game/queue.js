/**
 * A contest's game as this tab sees it: what the server has confirmed, then the moves that it has
 * not. Those are kept in storage, so a reload is no different from a reconnection. All tabs share
 * that record, so each takes in what another has written before it writes.
 */

import { DEAL, IllegalMove, isWon, play, redoable, reveals, UNDO } from "../rules/rules.js";
import { QUEUED } from "../saves/saves.js";
import { store, stored } from "../ui/storage.js";
import { gettext } from "../ui/words.js";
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
  /** The record as this tab last read or wrote it. Empty until the first look. */
  #seen = "";

  /** @param {Game} game */
  constructor(game) {
    /** The server's latest word. */
    this.game = game;
    this.#key = QUEUED + game.id;
    this.#line = [progressOf(game)];
    this.lostStoredMoves = this.receive(game);
  }

  /** What to tell a player whose moves had to be dropped. */
  get lossNote() {
    return this.game.status === "playing"
      ? gettext("This game was played on somewhere else, so your last moves here no longer fitted.")
      : gettext("The game had ended before your last moves arrived.");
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
    this.receive(this.game);
    if (this.over) throw new IllegalMove("game_over");
    if (move === UNDO && !this.game.undo) throw new IllegalMove("undo_disabled");
    const before = this.progress;
    this.#line.push(play(before, move));
    this.pending.push(move);
    this.undone = redoable(this.undone, before, move);
    this.#save();
  }

  /**
   * Takes in a game from the server, and any moves that another tab has stored. Games may arrive
   * twice or out of order.
   * @param {Game} game
   * @returns {boolean} whether moves made here had to be dropped
   */
  receive(game) {
    this.#absorb();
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

  #absorb() {
    const saved = stored(this.#key);
    const [seen, text] = [this.#seen, JSON.stringify(saved)];
    this.#seen = text;
    if (!saved || text === seen) return;
    const reach = saved.confirmed.moveCount + saved.pending.length;
    if (seen && reach < this.progress.moveCount) return;
    // Whatever the server has confirmed since is acknowledged again by `receive`.
    const { confirmed, pending, undone } = saved;
    const own = this.confirmed;
    const level =
      own.moveCount === confirmed.moveCount && own.steps.length > confirmed.steps.length;
    this.undone = undone;
    this.#line = playOut(level ? own : confirmed, pending);
    this.pending = pending.slice(0, this.#line.length - 1);
  }

  #save() {
    if (JSON.stringify(stored(this.#key)) !== this.#seen) return;
    const { confirmed, pending, undone } = this;
    const needed = this.game.status === "playing" && pending.length + undone.length > 0;
    const record = needed ? { confirmed, pending, undone } : null;
    if (JSON.stringify(record) !== this.#seen) store(this.#key, record);
    this.#seen = JSON.stringify(record);
  }
}

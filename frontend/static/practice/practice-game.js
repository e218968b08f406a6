/**
 * A practice game. Its deal is open, so the page lays it out and plays it with no help. The save is
 * the truth for every tab, and the outbox has the server replay it.
 */

import { ApiError } from "../net/api.js";
import { LiveSocket } from "../net/socket.js";
import { begin, IllegalMove, isWon, play, redoable, score, UNDO } from "../rules/rules.js";
import { layOut } from "../rules/shuffle.js";
import { outbox } from "../saves/outbox.js";
import { amend, load, PLAYED, RECEIPT } from "../saves/saves.js";
import { onStored, store } from "../ui/storage.js";
import { gettext } from "../ui/words.js";
import { Timer } from "./timer.js";

const MOST_MOVES = 10_000;
const OFFLINE = {
  code: "offline",
  message: gettext("That needs the network. You can play on without it: your game is saved here."),
};
/** What the server would say of a game that it has not heard of yet. */
const UNHEARD = {
  ...{ id: "", player: "", contest: null, ranked: false, held: false, voided: false },
  ...{ assisted: false, undo: true, self_timed: true, clock_running: false, paused: false },
  ...{ looked_ahead: false, clean_first: false },
  ...{ can_finish: false, created_at: "", deadline: null, ended_at: null },
};

/** @implements {Playable} */
export class PracticeGame {
  /** @type {string[]} */
  #undone = [];
  #life = new AbortController();
  #onChange = () => {};
  /** @type {{id: string, socket: LiveSocket} | undefined} */
  #following;
  #save;
  #timer;

  /** @param {Save} save */
  constructor(save) {
    this.key = save.key;
    this.#save = save;
    this.#timer = new Timer(save.key, this.#life.signal);
    this.progress = begin(layOut(save.played.seed));
    this.#read();
  }

  get played() {
    return this.#save.played;
  }

  /** @returns {Game} */
  get game() {
    const { position, moveCount, undoCount } = this.progress;
    const { seed } = this.played;
    return {
      ...UNHEARD,
      deal: { ...seed, commitment: null, par: null, difficulty: null },
      ...this.#save.receipt.game,
      status: this.#status,
      position,
      move_count: moveCount,
      undo_count: undoCount,
      score: score(this.progress),
      elapsed_ms: this.elapsedMs,
    };
  }

  get over() {
    return this.#status !== "playing";
  }

  get redo() {
    return this.#undone.at(-1);
  }

  get unsent() {
    return this.played.moves.length - this.#save.receipt.synced;
  }

  get connection() {
    return this.#following?.socket.live && outbox.state !== "gone" ? "live" : outbox.state;
  }

  get elapsedMs() {
    if (!this.over) return this.#timer.ms;
    const { game } = this.#save.receipt;
    const final = game && game.status !== "playing" && !this.unsent;
    return final ? game.elapsed_ms : (this.played.times.at(-1) ?? 0);
  }

  get paused() {
    return this.#timer.paused && !this.over;
  }

  /** @param {() => void} onChange */
  open(onChange) {
    const { signal } = this.#life;
    this.#onChange = onChange;
    outbox.addEventListener("change", () => this.#refresh(), { signal });
    onStored("practice:", () => this.#refresh(), signal);
    outbox.open = this.key;
    outbox.check();
    this.#listen();
  }

  /** @param {string} move */
  play(move) {
    this.finish([move]);
  }

  /** @param {string[]} more moves, all made at this moment */
  finish(more) {
    this.#read();
    const { moves, times } = this.played;
    if (this.over) throw new IllegalMove("game_over");
    if (moves.length + more.length > MOST_MOVES) throw new IllegalMove("too_long");
    more.reduce(play, this.progress);
    const now = this.#timer.ms;
    this.#write({ moves: [...moves, ...more], times: [...times, ...more.map(() => now)] });
  }

  /** @param {number} count */
  takeBack(count) {
    this.finish(Array(count).fill(UNDO));
    this.#onChange();
  }

  resign() {
    this.#read();
    if (!this.over) this.#write({ resigned: true });
    this.#onChange();
  }

  togglePause() {
    this.#timer.togglePause();
  }

  settled() {
    if (!load(this.key)) this.#write({});
    return outbox.settled(this.key).catch((error) => {
      throw error.status ? error : new ApiError(0, { error: OFFLINE });
    });
  }

  close() {
    this.#life.abort();
    this.#following?.socket.close();
  }

  /** @returns {Game["status"]} */
  get #status() {
    const { game } = this.#save.receipt;
    if (isWon(this.progress.position)) return "won";
    const elsewhere = game?.status === "resigned" && game.move_count === this.progress.moveCount;
    return this.played.resigned || (elsewhere && !this.unsent) ? "resigned" : "playing";
  }

  /** Takes in whatever has been stored since the last look. */
  #read() {
    this.#save = load(this.key) ?? this.#save;
    const { moves, times } = this.played;
    for (const move of moves.slice(this.progress.moveCount)) {
      this.#undone = redoable(this.#undone, this.progress, move);
      this.progress = play(this.progress, move);
    }
    this.#timer.follow(times.at(-1), moves.length > 0 && !this.over);
  }

  /** @param {Partial<Played>} changes */
  #write(changes) {
    // A game that has lain on a table for long may have made room for newer ones.
    if (!load(this.key)) store(RECEIPT + this.key, this.#save.receipt);
    store(PLAYED + this.key, { ...this.played, ...changes });
    this.#read();
    outbox.send();
  }

  #refresh() {
    this.#read();
    this.#listen();
    this.#onChange();
  }

  /** The socket only tells of what happens elsewhere. Moves go by the outbox. */
  #listen() {
    const id = this.#save.receipt.game?.id;
    if (!id || id === this.#following?.id) return;
    this.#following?.socket.close();
    const socket = new LiveSocket(`/ws/games/${id}`, {
      onMessage: ({ game }) => this.#hear(game),
      onState: (live) => (live ? this.#refresh() : outbox.check()),
    });
    this.#following = { id, socket };
  }

  /** @param {Game} game */
  #hear(game) {
    const save = load(this.key);
    const known = save?.receipt.game;
    if (!save || known?.id !== game.id || game.move_count < known.move_count) return;
    if (known.status === "playing" || game.status !== "playing") amend(save, { game });
    outbox.send();
  }
}

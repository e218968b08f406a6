/** Asks the server about the position on the board, and remembers what it has been told. */

import { playOut } from "../game/reconcile.js";
import { api, wait } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { HIDDEN } from "../rules/cards.js";
import { begin } from "../rules/rules.js";
import { facesOf, STOCK } from "../table/piles.js";
import { boardPath } from "./links.js";

const POLL_MS = 200;

/** @type {(position: Position) => Position} */
const viewOf = (position) => ({
  ...position,
  columns: facesOf(position).slice(0, STOCK),
  stock: position.stock.map(() => HIDDEN),
});

export class Adviser {
  /** @type {Map<string, Partial<Analysis>>} by the position's link */
  #known = new Map();

  /** @param {Position} position */
  about(position) {
    return this.#known.get(boardPath(position)) ?? {};
  }

  /**
   * Rejects with an `ApiError`, or with the reason why there is no player.
   * @param {Position} position
   * @param {AbortSignal} signal
   * @param {() => void} onNews
   */
  async ask(position, signal, onNews) {
    // Along a winning line, the solver has nothing to add.
    const asked = this.about(position).verdict ? viewOf(position) : position;
    await ensurePlayer();
    while (this.about(position).status !== "done" && !signal.aborted) {
      /** @type {Analysis} */
      const answer = await api.post("/analysis", { position: asked });
      this.#note(position, answer);
      if (!signal.aborted) onNews();
      if (answer.status !== "done") await wait(POLL_MS);
    }
  }

  /**
   * A hint holds all along its line, since a new one after each move might lead back.
   * @type {(position: Position, answer: Analysis) => void}
   */
  #note(position, { status, chance, hint, verdict, line }) {
    const before = this.about(position);
    this.#add(position, { status, chance });
    if (hint && !before.hint) {
      this.#along(position, hint.moves, (moves) => ({ hint: { moves, reason: "" } }));
      this.#add(position, { hint });
    }
    if (verdict && line) {
      this.#along(position, line, (rest) => ({ verdict, line: rest }));
      this.#add(position, { verdict, line });
    }
  }

  /** @type {(from: Position, moves: string[], news: (rest: string[]) => Partial<Analysis>) => void} */
  #along(from, moves, news) {
    const passed = playOut(begin(from), moves).slice(0, moves.length);
    for (const [at, { position }] of passed.entries()) this.#add(position, news(moves.slice(at)));
  }

  /** @type {(position: Position, news: Partial<Analysis>) => void} */
  #add(position, news) {
    this.#known.set(boardPath(position), { ...this.about(position), ...news });
  }
}

/**
 * Carries a queue's moves to the server until each is confirmed: over the socket without waiting
 * for answers, or over HTTP one list at a time. Sending a list twice is harmless, because each
 * names the move count that it builds on.
 */

import { ApiError, api } from "../net/api.js";
import { LiveSocket } from "../net/socket.js";
import { gettext } from "../ui/words.js";

/** A socket that leaves a move unanswered for this long is taken for dead. */
const SILENCE_MS = 4000;
const RETRY_MS = 1000;
const PASSING_CODES = ["rate_limited", "not_ready", "server_error"];

export class MoveSender {
  /** @type {Connection} */
  connection = "connecting";
  /** The move count up to which lists have gone down this connection. */
  #sent = 0;
  #requesting = false;
  #loadingSteps = false;
  #closed = false;
  #watchdog = 0;
  #retry = 0;
  /** @type {(() => void)[]} */
  #waiters = [];
  #queue;
  #handlers;
  #path;
  #socket;

  /**
   * @param {import("./queue.js").MoveQueue} queue
   * @param {{onChange: () => void, onDropped: (reason: string) => void}} handlers
   */
  constructor(queue, handlers) {
    this.#queue = queue;
    this.#handlers = handlers;
    this.#path = `/games/${queue.game.id}`;
    this.#socket = new LiveSocket(`/ws${this.#path}`, {
      onMessage: (message) => this.#hear(message),
      onState: (live) => {
        this.#sent = 0;
        this.#disarm();
        if (live) this.connection = "live";
        else this.#request();
        this.#changed();
      },
    });
    if (queue.lostStoredMoves) this.#handlers.onDropped(queue.lossNote);
    this.flush();
  }

  /** Follows moves that another tab has stored. */
  absorb() {
    this.#hear({ game: this.#queue.game });
  }

  /** Sends what is waiting. Call it after every move. */
  flush() {
    if (this.#closed || this.#retry) return;
    const queue = this.#queue;
    if (!queue.pending.length) {
      for (const resolve of this.#waiters.splice(0)) resolve();
      if (queue.lacksSteps) this.#loadSteps();
    } else if (this.#socket.live) {
      this.#sendLists();
    } else {
      this.#request();
    }
  }

  /**
   * Posts to one of the game's routes, such as `resign`, once every move has arrived.
   * @param {string} action
   */
  async post(action) {
    await this.settled();
    this.#hear({ game: await api.post(`${this.#path}/${action}`) });
  }

  /**
   * Resolves once the server has every move. Rejects at once if it cannot be reached.
   * @returns {Promise<void>}
   */
  async settled() {
    if (!this.#queue.pending.length) return;
    if (this.connection === "offline") throw new ApiError(0, {});
    await new Promise((resolve) => this.#waiters.push(() => resolve(null)));
  }

  close() {
    this.#closed = true;
    this.#disarm();
    this.#socket.close();
  }

  #sendLists() {
    this.#sent = Math.max(this.#sent, this.#queue.confirmed.moveCount);
    for (;;) {
      const moves = this.#queue.listAfter(this.#sent);
      if (!moves.length) break;
      this.#socket.send({ after: this.#sent, moves });
      this.#sent += moves.length;
    }
    this.#watchdog ||= window.setTimeout(() => this.#socket.reconnect(), SILENCE_MS);
  }

  /** Sends the next list over HTTP or, with none waiting, asks how the game stands. */
  async #request() {
    if (this.#requesting) return;
    this.#requesting = true;
    const after = this.#queue.confirmed.moveCount;
    const moves = this.#queue.listAfter(after);
    let message = {};
    try {
      const path = this.#path;
      message = {
        game: await (moves.length ? api.post(`${path}/moves`, { after, moves }) : api.get(path)),
      };
      this.#reach("http");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.passing) {
        this.#reach(error.status === 429 ? "http" : "offline");
        this.#retryIn(error.retryMs);
      } else if ([401, 403, 404].includes(error.status)) {
        this.connection = "gone";
        this.#handlers.onChange();
        this.close();
      } else {
        message = { ...error.body, after };
      }
    }
    this.#requesting = false;
    this.#hear(message);
  }

  /** @param {{game?: Game, error?: {code: string, message: string, retry_after?: number}, after?: number}} message */
  #hear({ game, error, after }) {
    if (this.#closed) return;
    const queue = this.#queue;
    const before = queue.confirmed.moveCount;
    if (game && queue.receive(game)) {
      this.#sent = 0;
      this.#handlers.onDropped(queue.lossNote);
    }
    if (error || queue.confirmed.moveCount > before || !queue.pending.length) this.#disarm();
    if (error) {
      this.#sent = 0;
      if (PASSING_CODES.includes(error.code)) {
        this.#retryIn(1000 * (error.retry_after ?? 1));
      } else if (game && game.move_count < before && after === before) {
        queue.rewind(game);
        this.#handlers.onDropped(
          gettext("The server has an earlier state of this game. Here it is."),
        );
      } else if (error.code !== "stale" && queue.pending.length) {
        queue.refuse(after ?? 0);
        this.#handlers.onDropped(error.message);
      }
    }
    this.#changed();
  }

  async #loadSteps() {
    if (this.#loadingSteps) return;
    this.#loadingSteps = true;
    const answer = await api.get(`${this.#path}/steps`).catch(() => null);
    this.#loadingSteps = false;
    if (answer?.move_count === this.#queue.confirmed.moveCount)
      this.#queue.learnSteps(answer.steps);
    else if (!this.#closed) setTimeout(() => this.flush(), RETRY_MS);
    if (!this.#closed) this.#handlers.onChange();
  }

  /** @param {Connection} connection how an HTTP request fared */
  #reach(connection) {
    if (!this.#socket.live) this.connection = connection;
  }

  /** @param {number} ms */
  #retryIn(ms) {
    this.#retry ||= window.setTimeout(() => {
      this.#retry = 0;
      this.flush();
    }, ms);
  }

  #disarm() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  #changed() {
    this.flush();
    if (!this.#closed) this.#handlers.onChange();
  }
}

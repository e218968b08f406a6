/** Follows a challenge or a tournament: over its socket, or over HTTP while that is down. */

import { api, serverNow } from "../net/api.js";
import { LiveSocket } from "../net/socket.js";

const POLL_MS = 1500;

/** @template {{now: string}} State */
export class Feed {
  /** @type {State | null} */
  #latest = null;
  /** The server's clock less this page's. A message's delay only lowers it, so the highest wins. */
  #leadMs = -Infinity;
  #closed = false;
  /** @type {LiveSocket | undefined} */
  #socket;
  #query;
  #onState;

  /**
   * @param {string} path in the API
   * @param {(state: State) => void} onState never told an older state after a newer
   * @param {(reachable: boolean, gone?: boolean) => void} onReach `gone` if the answer was 404
   * @param {object} [options]
   * @param {string} [options.query]
   * @param {number} [options.afterMs] when a whole field changes screens at once, this spreads their
   *   new sockets out, and HTTP is asked only if the socket is slow
   */
  constructor(path, onState, onReach, { query = "", afterMs } = {}) {
    this.path = path;
    this.#query = query;
    this.#onState = onState;
    if (afterMs === undefined) this.#connect(onReach, 0);
    else setTimeout(() => this.#closed || this.#connect(onReach, POLL_MS), afterMs);
  }

  /**
   * @param {(reachable: boolean, gone?: boolean) => void} onReach
   * @param {number} firstPollMs
   */
  #connect(onReach, firstPollMs) {
    const address = this.path + this.#query;
    const socket = new LiveSocket(`/ws${address}`, {
      onMessage: (message) => this.hear(message[message.type]),
      onState: (live) => live && onReach(true),
    });
    this.#socket = socket;
    const poll = async () => {
      if (!(socket.live || this.#closed)) {
        const answer = await api.get(address).catch((error) => error);
        const failed = answer instanceof Error;
        if (!this.#closed) onReach(!failed || socket.live, answer.status === 404);
        if (!failed) this.hear(answer);
      }
      if (!this.#closed) setTimeout(poll, POLL_MS);
    };
    setTimeout(poll, firstPollMs);
  }

  /**
   * By the server's clock, so that everyone's countdown ends together.
   * @param {string} instant
   */
  msUntil(instant) {
    const now = this.#latest ? performance.now() + this.#leadMs : serverNow();
    return Date.parse(instant) - now;
  }

  /** @param {State} state */
  hear(state) {
    const now = Date.parse(state.now);
    this.#leadMs = Math.max(this.#leadMs, now - performance.now());
    if (this.#closed || (this.#latest && now < Date.parse(this.#latest.now))) return;
    this.#latest = state;
    this.#onState(state);
  }

  /**
   * @param {string} action a route that answers with the new state
   * @param {object} [body]
   */
  async post(action, body) {
    this.hear(await api.post(`${this.path}/${action}${this.#query}`, body));
  }

  close() {
    this.#closed = true;
    this.#socket?.close();
  }
}

/** A WebSocket that comes back by itself. Every message from the server is a full state. */

import { language } from "../ui/words.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
/** After this many attempts in a row have failed, the cause is looked for. */
const FAILURES_TO_EXPLAIN = 3;
const OPEN_TO_ALL = "/ws/daily/today/1";

/** @param {string} path */
function socketUrl(path) {
  const url = new URL(path, location.origin.replace(/^http/, "ws"));
  url.searchParams.set("language", language);
  return url.href;
}

/** With no network its code cannot load, and then there is nothing to explain. */
async function explain() {
  const { explainIfBlocked } = await import("./blocked-sockets.js");
  await explainIfBlocked(socketUrl(OPEN_TO_ALL));
}

export class LiveSocket {
  /** True from the server's first message until the connection drops. */
  live = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #failures = 0;
  #timer = 0;
  #closed = new AbortController();
  #path;
  #handlers;

  /**
   * @param {string} path such as `/ws/games/ID`
   * @param {object} handlers
   * @param {(message: any) => void} handlers.onMessage
   * @param {(live: boolean) => void} [handlers.onState] called after a connection's first message,
   *   and after every drop or failed attempt: the moment to ask over HTTP instead
   */
  constructor(path, handlers) {
    this.#path = path;
    this.#handlers = handlers;
    const { signal } = this.#closed;
    const hurry = () => !this.#socket && this.#connect();
    addEventListener("online", hurry, { signal });
    addEventListener("offline", () => this.reconnect(), { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    this.#connect();
  }

  /**
   * Only while `live`.
   * @param {object} message
   */
  send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  /** Gives up on this connection, which may be open but deaf, and makes another. */
  reconnect() {
    this.#drop();
    this.#timer = window.setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    this.#handlers.onState?.(false);
  }

  close() {
    this.#closed.abort();
    this.#drop();
  }

  #connect() {
    this.#drop();
    const socket = new WebSocket(socketUrl(this.#path));
    socket.onclose = () => {
      if (++this.#failures >= FAILURES_TO_EXPLAIN) explain().catch(() => {});
      this.reconnect();
    };
    socket.onmessage = ({ data }) => {
      this.#handlers.onMessage(JSON.parse(data));
      if (this.live || this.#socket !== socket) return;
      this.live = true;
      this.#retryMs = FIRST_RETRY_MS;
      this.#failures = 0;
      document.dispatchEvent(new Event("socket"));
      this.#handlers.onState?.(true);
    };
    this.#socket = socket;
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.live = false;
  }
}

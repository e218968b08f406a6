/** A search that the server makes for an ended game: asking for it, and showing how far it is. */

import { api } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { LiveSocket } from "../net/socket.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { gettext } from "../ui/words.js";

/**
 * What to say in each state but `done`, and on the button that asks.
 * @typedef {Record<"none" | "waiting" | "running" | "failed" | "ask", string>} Wording
 */

/** @template {Review | Coaching} State */
export class Job {
  /** It leaves the page once the job is done. */
  element = h("div", { class: "stack" });
  #progress = h("progress", { "aria-label": gettext("Progress") });
  /** @type {State["status"] | undefined} */
  #status;
  /** @type {LiveSocket | undefined} */
  #socket;
  #path;
  #kind;
  #wording;
  #onDone;

  /**
   * @param {string} game
   * @param {"review" | "coach"} kind
   * @param {Wording} wording
   * @param {(state: State) => void} onDone called once
   */
  constructor(game, kind, wording, onDone) {
    this.#path = `/games/${game}/${kind}`;
    this.#kind = kind;
    this.#wording = wording;
    this.#onDone = onDone;
  }

  /** @param {boolean} begin whether to ask for it if nobody has yet */
  async load(begin) {
    this.#show(await api.get(this.#path));
    if (begin && this.#status === "none") await this.#request();
  }

  async #request() {
    await ensurePlayer();
    this.#show(await api.post(this.#path));
  }

  /** @param {State} state */
  #show(state) {
    const before = this.#status;
    const status = "outdated" in state && state.outdated ? "none" : state.status;
    if (before === "done") return;
    this.#status = status;
    if (status === "waiting" || status === "running") {
      this.#progress.value = state.progress;
      if (before !== status)
        fill(this.element, h("p", { role: "status" }, this.#wording[status]), this.#progress);
      this.#listen();
      return;
    }
    this.#socket?.close();
    this.#socket = undefined;
    if (status === "done") {
      this.element.remove();
      this.#onDone(state);
      return;
    }
    const ask = button(this.#wording.ask, () => this.#request());
    fill(this.element, h("p", {}, this.#wording[status]), ask);
  }

  #listen() {
    const poll = () =>
      api.get(this.#path).then(
        (state) => this.#show(state),
        () => {},
      );
    this.#socket ??= new LiveSocket(`/ws${this.#path}`, {
      onMessage: (message) => this.#show(message[this.#kind]),
      onState: (live) => live || poll(),
    });
  }
}

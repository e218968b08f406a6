/** Shows the server's clock between its messages. Only the server's reading ever counts. */

/** A reading within this much of ours is network delay; following it would make the clock jitter. */
const TOLERANCE_MS = 700;

export class Clock {
  #ms = 0;
  /** @type {number | null} */
  #runningSince = null;

  get ms() {
    return this.#ms + (this.#runningSince === null ? 0 : Date.now() - this.#runningSince);
  }

  get running() {
    return this.#runningSince !== null;
  }

  /** @param {Game} game as just received */
  follow({ elapsed_ms, clock_running }) {
    if (clock_running && this.running && Math.abs(this.ms - elapsed_ms) < TOLERANCE_MS) return;
    this.#ms = elapsed_ms;
    this.#runningSince = clock_running ? Date.now() : null;
  }

  start() {
    this.#runningSince ??= Date.now();
  }
}

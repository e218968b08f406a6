/**
 * A game to watch. To put one on a page, load table.css, cards.css and replay.css, give an element
 * a height, and pass it the answer of `GET /games/{id}/replay`:
 *
 *     const viewer = mountReplay(element, replay, { onSeek: (move) => ... });
 */

import { isForSomethingElse } from "../game/keyboard.js";
import { playOut } from "../game/reconcile.js";
import { begin, score } from "../rules/rules.js";
import { describeMove } from "../table/labels.js";
import { clamp } from "../table/layout.js";
import { Table } from "../table/table.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { clockTime } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { gettext, pgettext } from "../ui/words.js";

const SPEEDS = [1, 2, 4, 8];
/** Moves keep the player's own rhythm, within these bounds. */
const [QUICKEST_MS, UNTIMED_MS, SLOWEST_MS] = [250, 700, 2500];
const LINGER_MS = 1500;

/**
 * @typedef {object} Settings
 * @property {string} [title]
 * @property {number} [after] how many moves led to the first position, for the score
 * @property {(move: number) => void} [onSeek] told how many moves the table shows, as that changes
 */

/**
 * @param {HTMLElement} container its children are replaced
 * @param {Pick<Playback, "position" | "moves" | "times_ms">} replay
 * @param {Settings} [settings]
 */
export const mountReplay = (container, replay, settings = {}) =>
  new Viewer(container, replay, settings);

export class Viewer {
  /** How many moves have been played on the table. */
  move = 0;
  /** Lies along the scrubber, for marks about the moves. */
  strip = h("div", { class: "strip" });
  #table = new Table(false);
  #moves = h("b", { "data-figure": "moves" });
  #score = h("b");
  #clock = h("b");
  #speed = SPEEDS[0];
  #timer = 0;
  #life = new AbortController();
  #toggle = button(
    pgettext("a replay's control", "Play"),
    () => (this.#timer ? this.pause() : this.play()),
    {
      icon: "play",
      class: "tool icon-only lit",
    },
  );
  #scrubber;
  #replay;
  #line;
  #onSeek;

  /**
   * @param {HTMLElement} container
   * @param {Pick<Playback, "position" | "moves" | "times_ms">} replay
   * @param {Settings} settings
   */
  constructor(container, replay, { title, after = 0, onSeek }) {
    this.#replay = replay;
    this.#line = playOut({ ...begin(replay.position), moveCount: after }, replay.moves);
    const oninput = () => this.seek(this.#scrubber.valueAsNumber);
    const max = replay.moves.length;
    this.#scrubber = h("input", {
      type: "range",
      max,
      value: 0,
      "aria-label": pgettext("noun", "Move"),
      oninput,
    });
    const { stock, runs, columns, cards } = this.#table;
    const status = h(
      "p",
      { class: "status" },
      title && h("span", { class: "deal-name", dir: "auto" }, title),
      h("span", {}, h("small", {}, pgettext("noun", "Move"), " "), this.#moves),
      h("span", {}, h("small", {}, gettext("Score"), " "), this.#score),
      replay.times_ms && h("span", {}, h("small", {}, gettext("Time"), " "), this.#clock),
    );
    const track = h("div", { class: "track" }, this.strip, this.#scrubber);
    const transport = h("div", { class: "transport" }, track, ...this.#controls());
    this.element = h(
      "div",
      { class: "table replay" },
      stock,
      status,
      runs,
      columns,
      transport,
      cards,
    );
    fill(container, this.element);
    this.#show(0, false);
    this.#onSeek = onSeek;
    const { signal } = this.#life;
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /** The position on the table, with every card that the replay has. */
  get position() {
    return this.#line[this.move].position;
  }

  /** @param {number} move */
  seek(move) {
    this.pause();
    this.#show(clamp(move, 0, this.#replay.moves.length), true);
  }

  /** @param {boolean} [linger] whether to leave time to take in the table first */
  play(linger = false) {
    if (this.move === this.#replay.moves.length) this.seek(0);
    this.#label(pgettext("a replay's control", "Pause"), "pause");
    this.#schedule(linger ? LINGER_MS : QUICKEST_MS);
  }

  pause() {
    if (this.#timer) this.#label(pgettext("a replay's control", "Play"), "play");
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  destroy() {
    this.pause();
    this.#life.abort();
    this.#table.destroy();
    this.element.remove();
  }

  #controls() {
    /** @type {(label: string, name: import("../ui/icons.js").IconName, by: number) => Node} */
    const stepper = (label, name, by) =>
      button(label, () => this.seek(this.move + by), { icon: name, class: "tool icon-only" });
    const onclick = () => {
      this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
      speed.textContent = `${this.#speed}×`;
    };
    const speed = h(
      "button",
      { type: "button", class: "tool speed", title: gettext("Speed"), onclick },
      "1×",
    );
    return [
      stepper(gettext("First move"), "first", -Infinity),
      stepper(gettext("Previous move"), "back", -1),
      this.#toggle,
      stepper(gettext("Next move"), "forward", +1),
      stepper(gettext("Last move"), "last", Infinity),
      speed,
    ];
  }

  /** @param {number} ms at normal speed */
  #schedule(ms) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      const { moves, times_ms: times } = this.#replay;
      this.#show(Math.min(this.move + 1, moves.length), true);
      const gap = times ? times[this.move] - times[this.move - 1] : UNTIMED_MS;
      if (this.move < moves.length) this.#schedule(clamp(gap, QUICKEST_MS, SLOWEST_MS));
      else this.pause();
    }, ms / this.#speed);
  }

  /**
   * @param {number} move
   * @param {boolean} animate
   */
  #show(move, animate) {
    const { moves, times_ms: times } = this.#replay;
    const progress = this.#line[move];
    this.#table.show(progress.position, animate && Math.abs(move - this.move) === 1);
    this.move = move;
    setText(this.#moves, `${move}/${moves.length}`);
    setText(this.#score, String(score(progress)));
    setText(this.#clock, clockTime(times?.[move - 1] ?? 0));
    this.#scrubber.value = String(move);
    this.#scrubber.ariaValueText = move
      ? [
          gettext("Move %(move)s.", { move }),
          describeMove(this.#line[move - 1].position, moves[move - 1]),
        ].join(" ")
      : gettext("The start");
    this.#onSeek?.(move);
  }

  /**
   * @param {string} text
   * @param {"play" | "pause"} name
   */
  #label(text, name) {
    fill(this.#toggle, icon(name), h("span", {}, text));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (isForSomethingElse(event)) return;
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (by) this.seek(this.move + by);
    else if (event.key === " " && event.target === document.body) this.#toggle.click();
    else return;
    event.preventDefault();
  }
}

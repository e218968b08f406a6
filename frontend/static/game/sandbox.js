/** A table that is played in the page alone, by pointer and by keyboard. Nothing records it. */

import { begin, DEAL, IllegalMove, play, UNDO } from "../rules/rules.js";
import { describeMove } from "../table/labels.js";
import { Table } from "../table/table.js";
import { fill, h } from "../ui/dom.js";
import { attempt, clearToast, toast } from "../ui/toast.js";
import { Hand } from "./hand.js";
import { Hints } from "./hints.js";
import { Keyboard } from "./keyboard.js";
import { ignoreSecondTaps, listenToPointer } from "./pointer.js";

/**
 * @typedef {object} Setting
 * @property {Position} position
 * @property {string} kind a class for the table
 * @property {Node} title stands between the stock and the runs
 * @property {Node} below stands under the columns
 * @property {() => boolean} isOpen whether cards may be moved now
 * @property {(move: string, next: Progress) => boolean} [allows] asked of a legal move or deal
 * @property {() => unknown} changed called after the player's move or undo, once it is drawn
 * @property {Record<string, () => unknown>} commands for keys, besides `deal` and `undo`
 */

export class Sandbox {
  table = new Table(true);
  #log = h("div", { class: "visually-hidden", role: "log" });
  #life = new AbortController();
  #setting;
  #hand;
  #hints;
  #keyboard;

  /**
   * @param {HTMLElement} container its children are replaced
   * @param {Setting} setting
   */
  constructor(container, setting) {
    const { table, announce } = this;
    const { stock, runs, columns, cards } = table;
    this.#setting = setting;
    this.progress = begin(setting.position);
    const parts = [stock, setting.title, runs, columns, setting.below, cards, this.#log];
    this.element = h("div", { class: `table replay ${setting.kind}` }, ...parts);
    fill(container, this.element);

    this.#hints = new Hints({ table, announce });
    this.#hand = new Hand(table, {
      position: () => (setting.isOpen() ? this.progress.position : null),
      play: (move) => this.play(move),
      refuse: toast,
      announce,
    });
    const commands = { deal: () => this.play(DEAL), undo: () => this.undo(), ...setting.commands };
    const { signal } = this.#life;
    this.#keyboard = new Keyboard(table, this.#hand, { commands, announce, signal });
    listenToPointer(table, this.#hand);
    ignoreSecondTaps(this.element, ".stock");
    stock.addEventListener("click", commands.deal);
  }

  get isDestroyed() {
    return this.#life.signal.aborted;
  }

  /** The moves that stand. */
  get moves() {
    return this.progress.steps.map(({ move }) => move);
  }

  /** @param {string} text for screen readers only */
  announce = (text) => fill(this.#log, h("p", {}, text));

  /** @param {string} move */
  play(move) {
    const { isOpen, allows, changed } = this.#setting;
    if (!isOpen()) return false;
    const before = this.progress;
    try {
      const next = play(before, move);
      clearToast();
      if (allows && !allows(move, next)) return false;
      this.show(next);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      toast(error.message);
      return false;
    }
    this.announce(describeMove(before.position, move));
    attempt(changed);
    return true;
  }

  undo() {
    if (!this.progress.steps.length) return;
    this.show(play(this.progress, UNDO));
    attempt(this.#setting.changed);
  }

  /** Draws the table. Call it too when the answer of `isOpen` has changed. */
  show(progress = this.progress) {
    this.progress = progress;
    this.table.show(progress.position);
    this.#hints.follow(progress);
    this.#hand.refresh();
    this.#keyboard.refresh();
  }

  /** @param {string[]} moves each is marked in turn, for as long as the player follows them */
  point(moves, reason = "") {
    this.#hints.begin({ moves, reason }, this.progress);
  }

  focus() {
    this.table.slots[0].focus({ preventScroll: true });
  }

  destroy() {
    this.#life.abort();
    this.table.destroy();
    this.element.remove();
    clearToast();
  }
}

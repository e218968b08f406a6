/** A lesson to try for oneself. It is played in the page, and is no game: nothing records it. */

import { Hand } from "../game/hand.js";
import { Hints } from "../game/hints.js";
import { Keyboard } from "../game/keyboard.js";
import { ignoreSecondTaps, listenToPointer } from "../game/pointer.js";
import { api } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { begin, DEAL, IllegalMove, play, UNDO } from "../rules/rules.js";
import { describeMove } from "../table/labels.js";
import { Table } from "../table/table.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { attempt, clearToast, toast } from "../ui/toast.js";
import { gettext } from "../ui/words.js";

const SAYINGS = {
  start: gettext("Find a better move."),
  asking: gettext("The coach is looking…"),
  failed: gettext("The coach could not be reached."),
  open: gettext("Good so far. Go on."),
  better: gettext("Yes, that is better."),
  same: gettext("That is no better than what was played."),
  worse: gettext("That is worse than what was played."),
};
const SMALL = { class: "button small" };
const PRIMARY = { class: "button small primary" };

/**
 * @typedef {object} Task
 * @property {string} game
 * @property {number} place the lesson's, from 1
 * @property {Lesson} lesson
 * @property {Position} position before the move that it blames
 * @property {() => void} showAnswer
 * @property {(() => void) | null} next leads to the next lesson
 * @property {() => void} leave
 */

export class Exercise {
  #table = new Table(true);
  #verdict = h("b", { class: "verdict", role: "status" });
  #actions = h("div", { class: "row" });
  #log = h("div", { class: "visually-hidden", role: "log" });
  #life = new AbortController();
  /** @type {keyof typeof SAYINGS} */
  #state = "start";
  /** The way on that the coach last gave. */
  #advice;
  #task;
  #progress;
  #hand;
  #hints;
  #keyboard;

  /**
   * @param {HTMLElement} container its children are replaced
   * @param {Task} task
   */
  constructor(container, task) {
    const table = this.#table;
    const { stock, runs, columns, cards } = table;
    this.#task = task;
    this.#progress = begin(task.position);
    this.#advice = task.lesson.line;
    const title = h(
      "p",
      { class: "status" },
      gettext("Lesson %(lesson)s, at move %(move)s", {
        lesson: task.place,
        move: task.lesson.move,
      }),
    );
    const words = h("p", { class: "task" }, task.lesson.reason, " ", this.#verdict);
    const below = h("div", { class: "transport" }, words, this.#actions);
    const parts = [stock, title, runs, columns, below, cards, this.#log];
    this.element = h("div", { class: "table replay exercise" }, ...parts);
    fill(container, this.element);

    const announce = (/** @type {string} */ text) => fill(this.#log, h("p", {}, text));
    this.#hints = new Hints({ table, announce });
    this.#hand = new Hand(table, {
      position: () => (this.#isOpen ? this.#progress.position : null),
      play: (move) => this.#play(move),
      refuse: toast,
      announce,
    });
    const commands = {
      deal: () => this.#play(DEAL),
      undo: () => this.#undo(),
      hint: () => this.#hint(),
    };
    this.#keyboard = new Keyboard(table, this.#hand, {
      commands,
      announce,
      signal: this.#life.signal,
    });
    listenToPointer(table, this.#hand);
    ignoreSecondTaps(this.element, ".stock");
    stock.addEventListener("click", commands.deal);
    this.#show("start");
    table.slots[0].focus({ preventScroll: true });
  }

  destroy() {
    this.#life.abort();
    this.#table.destroy();
    this.element.remove();
    clearToast();
  }

  get #isOpen() {
    return ["start", "open"].includes(this.#state);
  }

  /** @param {string} move */
  #play(move) {
    if (!this.#isOpen) return false;
    const before = this.#progress.position;
    try {
      this.#progress = play(this.#progress, move);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      toast(error.message);
      return false;
    }
    clearToast();
    fill(this.#log, h("p", {}, describeMove(before, move)));
    attempt(() => this.#ask());
    return true;
  }

  #undo() {
    if (!this.#progress.steps.length) return;
    this.#progress = play(this.#progress, UNDO);
    attempt(() => this.#ask());
  }

  #restart() {
    this.#progress = begin(this.#task.position);
    return this.#ask();
  }

  #hint() {
    if (!this.#isOpen) return;
    if (this.#advice.length) this.#hints.begin({ moves: this.#advice, reason: "" }, this.#progress);
    else toast(gettext("The coach has no way on from here. Undo, or look at the answer."));
  }

  /** The lesson's own line is known here, so following it needs no server. */
  async #ask() {
    const { game, place, lesson } = this.#task;
    const asked = this.#progress;
    const moves = asked.steps.map(({ move }) => move);
    if (moves.every((move, index) => move === lesson.line[index])) {
      this.#advice = lesson.line.slice(moves.length);
      return this.#show(!moves.length ? "start" : this.#advice.length ? "open" : "better");
    }
    this.#show("asking");
    const isCurrent = () => asked === this.#progress && !this.#life.signal.aborted;
    try {
      await ensurePlayer();
      /** @type {LessonAttempt} */
      const judged = await api.post(`/games/${game}/coach/attempts`, { lesson: place, moves });
      if (!isCurrent()) return;
      this.#advice = judged.hint;
      this.#show(judged.verdict);
    } catch (error) {
      if (isCurrent()) this.#show("failed");
      throw error;
    }
  }

  /** @param {keyof typeof SAYINGS} state */
  #show(state) {
    const hadFocus = this.#actions.contains(document.activeElement);
    this.#state = this.#verdict.dataset.verdict = state;
    setText(this.#verdict, SAYINGS[state]);
    this.#table.show(this.#progress.position);
    this.#hints.follow(this.#progress);
    this.#hand.refresh();
    this.#keyboard.refresh();
    fill(this.#actions, ...this.#ways(state));
    const primary = /** @type {HTMLElement | null} */ (this.#actions.querySelector(".primary"));
    (primary ?? (hadFocus ? this.#table.slots[0] : null))?.focus({ preventScroll: true });
  }

  /** @param {keyof typeof SAYINGS} state */
  #ways(state) {
    const { showAnswer, next, leave } = this.#task;
    const solved = state === "better";
    const missed = state === "same" || state === "worse";
    return [
      this.#isOpen && button(gettext("Hint"), () => this.#hint(), SMALL),
      (state === "open" || missed) && button(gettext("Undo"), () => this.#undo(), SMALL),
      state === "failed" && button(gettext("Ask again"), () => this.#ask(), PRIMARY),
      (missed || solved) &&
        button(gettext("Try again"), () => this.#restart(), solved ? SMALL : PRIMARY),
      button(gettext("Show the answer"), showAnswer, SMALL),
      solved && next && button(gettext("Next lesson"), next, PRIMARY),
      button(
        solved && !next ? gettext("Done") : gettext("Back"),
        leave,
        solved && !next ? PRIMARY : SMALL,
      ),
    ];
  }
}

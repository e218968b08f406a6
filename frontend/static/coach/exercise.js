/** A lesson to try for oneself. It is played in the page, and is no game: nothing records it. */

import { Sandbox } from "../game/sandbox.js";
import { api } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { begin } from "../rules/rules.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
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
  #verdict = h("b", { class: "verdict", role: "status" });
  #actions = h("div", { class: "row" });
  /** @type {keyof typeof SAYINGS} */
  #state = "start";
  /** The way on that the coach last gave. */
  #advice;
  #task;
  #sandbox;

  /**
   * @param {HTMLElement} container its children are replaced
   * @param {Task} task
   */
  constructor(container, task) {
    this.#task = task;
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
    this.#sandbox = new Sandbox(container, {
      position: task.position,
      kind: "exercise",
      title,
      below: h("div", { class: "transport" }, words, this.#actions),
      isOpen: () => this.#isOpen,
      changed: () => this.#ask(),
      commands: { hint: () => this.#hint() },
    });
    this.element = this.#sandbox.element;
    this.#show("start");
    this.#sandbox.focus();
  }

  destroy() {
    this.#sandbox.destroy();
  }

  get #isOpen() {
    return ["start", "open"].includes(this.#state);
  }

  #restart() {
    this.#sandbox.show(begin(this.#task.position));
    return this.#ask();
  }

  #hint() {
    if (!this.#isOpen) return;
    if (this.#advice.length) this.#sandbox.point(this.#advice);
    else toast(gettext("The coach has no way on from here. Undo, or look at the answer."));
  }

  /** The lesson's own line is known here, so following it needs no server. */
  async #ask() {
    const { game, place, lesson } = this.#task;
    const { progress: asked, moves } = this.#sandbox;
    if (moves.every((move, index) => move === lesson.line[index])) {
      this.#advice = lesson.line.slice(moves.length);
      return this.#show(!moves.length ? "start" : this.#advice.length ? "open" : "better");
    }
    this.#show("asking");
    const isCurrent = () => asked === this.#sandbox.progress && !this.#sandbox.isDestroyed;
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
    this.#sandbox.show();
    fill(this.#actions, ...this.#ways(state));
    const primary = /** @type {HTMLElement | null} */ (this.#actions.querySelector(".primary"));
    if (primary) primary.focus({ preventScroll: true });
    else if (hadFocus) this.#sandbox.focus();
  }

  /** @param {keyof typeof SAYINGS} state */
  #ways(state) {
    const { showAnswer, next, leave } = this.#task;
    const solved = state === "better";
    const missed = state === "same" || state === "worse";
    return [
      this.#isOpen && button(gettext("Hint"), () => this.#hint(), SMALL),
      (state === "open" || missed) && button(gettext("Undo"), () => this.#sandbox.undo(), SMALL),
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

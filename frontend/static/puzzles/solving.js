/** One puzzle on the table: the player's line, the nudge, and the answer played out. */

import { Sandbox } from "../game/sandbox.js";
import { ApiError, wait } from "../net/api.js";
import { emptyColumns, faceDown } from "../rules/choices.js";
import { begin, DEAL, play } from "../rules/rules.js";
import { describeMove } from "../table/labels.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { store, stored } from "../ui/storage.js";
import { attempt, toast } from "../ui/toast.js";
import { gettext, ngettext } from "../ui/words.js";
import { sendAttempt } from "./attempts.js";
import { goalOf } from "./words.js";

/** The longest line that the server takes. */
const MAX_MOVES = 200;
const ANSWER_STEP_MS = 1100;
const WARNED = "puzzle-help-explained";
const SMALL = { class: "button small" };
const PRIMARY = { class: "button small primary" };

/** @type {Record<Puzzle["goal"], (position: Position) => number>} what each goal must raise */
const MEASURES = {
  turn: (position) => -faceDown(position),
  empty: (position) => emptyColumns(position).length,
  run: ({ runs }) => runs.length,
};

/**
 * @typedef {object} Listener
 * @property {(judged: PuzzleAttempt | null) => unknown} tried null for a puzzle of the stock
 * @property {() => unknown} next
 */

export class Solving {
  #verdict = h("span", { class: "verdict", role: "status" });
  #count = h("b", { "data-figure": "moves" });
  #actions = h("div", { class: "row" });
  /** Whether the table shows the answer, and not the player's own line. */
  #isAnswer = false;
  /** Whether the player has had a nudge or the answer. */
  #wasHelped;
  #isTried;
  /** What the last solve did to the rating, or that it has yet to be sent. */
  #news = "";
  /** @type {string[] | undefined} */
  #line;
  #task;
  #listener;
  #sandbox;

  /**
   * @param {HTMLElement} container its children are replaced
   * @param {import("./sources.js").Task} task
   * @param {Listener} listener
   */
  constructor(container, task, listener) {
    this.#task = task;
    this.#listener = listener;
    this.#line = task.line;
    this.#isTried = task.mine !== null;
    this.#wasHelped = task.mine?.unaided === false;
    /** @type {(label: string, value: Node) => Node} */
    const figure = (label, value) => h("span", {}, h("small", {}, label, " "), value);
    const par = figure(gettext("Par"), h("b", { "data-figure": "par" }, task.par));
    const words = h(
      "p",
      { class: "task" },
      h("span", { class: "goal" }, goalOf(task)),
      " ",
      this.#verdict,
    );
    this.#sandbox = new Sandbox(container, {
      position: task.position,
      kind: "exercise puzzle",
      title: h("p", { class: "status" }, figure(gettext("Moves"), this.#count), par),
      below: h("div", { class: "transport" }, words, this.#actions),
      isOpen: () => this.#state === "open",
      allows: (move) => this.#allows(move),
      changed: () => this.#changed(),
      commands: {
        hint: () => attempt(() => this.#nudge()),
        undo: () => (this.#isAnswer ? this.#step(-1) : this.#sandbox.undo()),
        redo: () => this.#isAnswer && this.#step(+1),
      },
    });
    this.#sandbox.element.dataset.puzzle = task.id;
    this.#show();
    this.#sandbox.announce(goalOf(task));
  }

  focus() {
    this.#sandbox.focus();
  }

  destroy() {
    this.#sandbox.destroy();
  }

  /** A rated puzzle that is left would only be offered again. */
  get mayLeave() {
    return this.#isTried || this.#task.rating === null;
  }

  get #state() {
    if (this.#isAnswer) return "answer";
    const { position: start, goal, par } = this.#task;
    const { position, steps } = this.#sandbox.progress;
    const hasRisen = (/** @type {Puzzle["goal"]} */ it) =>
      MEASURES[it](position) > MEASURES[it](start);
    if (hasRisen(goal)) return steps.length === par ? "par" : "solved";
    return hasRisen("turn") ? "stuck" : "open";
  }

  /** @param {string} move */
  #allows(move) {
    if (move === DEAL) toast(gettext("A puzzle is solved without dealing."));
    else if (this.#sandbox.moves.length < MAX_MOVES) return true;
    else toast(gettext("This line is too long. Undo, or start again."));
    return false;
  }

  async #changed() {
    const isSolved = this.#state === "par" || this.#state === "solved";
    this.#news = "";
    this.#isTried ||= isSolved;
    this.#show();
    if (!isSolved) return;
    try {
      await this.#send(this.#sandbox.moves);
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      this.#news = gettext("It will be saved when the server can be reached.");
    }
    if (!this.#sandbox.isDestroyed) this.#say();
  }

  /** @param {string[]} moves none gives up */
  async #send(moves) {
    const judged = this.#task.line ? null : await sendAttempt(this.#task.id, moves);
    this.#isTried = true;
    if (judged) this.#line = judged.line;
    if (judged?.change != null) {
      const change = judged.change < 0 ? `−${-judged.change}` : `+${judged.change}`;
      const figures = { rating: judged.rating, change: `\u2066${change}\u2069` };
      this.#news = gettext("Your rating is now %(rating)s (%(change)s).", figures);
    }
    if (!this.#sandbox.isDestroyed) attempt(() => this.#listener.tried(judged));
  }

  /** The server gives the line only for an attempt, so help is never free. */
  async #learnLine() {
    if (!this.mayLeave && !stored(WARNED)) {
      const cost = gettext("A nudge or the answer counts as a miss for your puzzle rating.");
      if (!(await confirmed(gettext("Take help?"), cost, gettext("Take help")))) return null;
      store(WARNED, true);
    }
    if (!this.#line) await this.#send([]);
    return this.#sandbox.isDestroyed ? null : this.#line;
  }

  /** Goes back to where the player's line left the answer, and marks one move from there. */
  async #nudge() {
    const isUnsolved = () => this.#state === "open" || this.#state === "stuck";
    const line = isUnsolved() && (await this.#learnLine());
    if (!line || !isUnsolved()) return;
    this.#wasHelped = true;
    const { moves } = this.#sandbox;
    const shared = line.findIndex((move, index) => move !== moves[index]);
    if (shared < moves.length) this.#sandbox.show(this.#after(line.slice(0, shared)));
    this.#show();
    const why = shared < moves.length ? gettext("Go back to here, and try the marked move.") : "";
    this.#sandbox.point([line[shared]], why);
  }

  async #playAnswer() {
    if (!(await this.#learnLine())) return;
    this.#wasHelped = true;
    this.#start({ isAnswer: true });
    // The player takes over by changing the table in any way.
    for (let shown = this.#sandbox.progress; shown.steps.length < this.#task.par; ) {
      await wait(ANSWER_STEP_MS);
      if (this.#sandbox.isDestroyed || this.#sandbox.progress !== shown) return;
      this.#step(+1);
      shown = this.#sandbox.progress;
    }
  }

  /** @param {number} by moves of the answer */
  #step(by) {
    const { position, steps } = this.#sandbox.progress;
    const moves = (this.#line ?? []).slice(0, Math.max(0, steps.length + by));
    this.#sandbox.show(this.#after(moves));
    if (moves.length > steps.length)
      this.#sandbox.announce(describeMove(position, moves[steps.length]));
    this.#say();
  }

  #start({ isAnswer = false } = {}) {
    this.#isAnswer = isAnswer;
    if (!isAnswer) this.#news = "";
    this.#sandbox.show(this.#after([]));
    this.#show();
  }

  /** @param {string[]} moves */
  #after(moves) {
    return moves.reduce((progress, move) => play(progress, move), begin(this.#task.position));
  }

  #show() {
    const hadFocus = this.#actions.contains(document.activeElement);
    this.#say();
    this.#sandbox.show();
    fill(this.#actions, ...this.#ways());
    const primary = /** @type {HTMLElement | null} */ (this.#actions.querySelector(".primary"));
    if (primary) primary.focus({ preventScroll: true });
    else if (hadFocus) this.focus();
  }

  #say() {
    this.#verdict.dataset.state = this.#state;
    setText(this.#count, String(this.#sandbox.moves.length));
    setText(this.#verdict, [this.#saying(), this.#news].filter(Boolean).join(" "));
  }

  #saying() {
    const { par } = this.#task;
    const count = this.#sandbox.moves.length;
    return {
      open: "",
      stuck: gettext("A card has turned up, which ends the line short of the goal."),
      answer: gettext("This is one of the shortest ways."),
      par: this.#wasHelped
        ? gettext("Solved at par.")
        : gettext("Perfect! You solved it at par, and there is no shorter way."),
      solved: ngettext(
        "Solved in %(count)s move. Can you do it in %(par)s?",
        "Solved in %(count)s moves. Can you do it in %(par)s?",
        count,
        { par },
      ),
    }[this.#state];
  }

  #ways() {
    const state = this.#state;
    const isOver = state !== "open" && state !== "stuck";
    const stepping = { class: "button small icon-only" };
    return [
      !isOver &&
        button(gettext("Undo"), () => this.#sandbox.undo(), state === "stuck" ? PRIMARY : SMALL),
      state === "answer" &&
        button(gettext("Previous move"), () => this.#step(-1), { ...stepping, icon: "back" }),
      state === "answer" &&
        button(gettext("Next move"), () => this.#step(+1), { ...stepping, icon: "forward" }),
      button(isOver ? gettext("Try again") : gettext("Start again"), () => this.#start(), SMALL),
      !isOver && button(gettext("Nudge"), () => this.#nudge(), SMALL),
      state !== "answer" && button(gettext("Show the answer"), () => this.#playAnswer(), SMALL),
      this.mayLeave &&
        button(gettext("Next puzzle"), this.#listener.next, isOver ? PRIMARY : SMALL),
    ];
  }
}

/** One lesson on the table. A move that misses its point goes back, with the reason. */

import { analysisPath } from "../analysis/links.js";
import { Sandbox } from "../game/sandbox.js";
import { begin, isWon, play, UNDO } from "../rules/rules.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/words.js";
import { Guide } from "./guide.js";
import { LESSONS, objection } from "./lessons.js";
import { easyGameLink, lessonPath } from "./links.js";
import { keepDone, keepMoves, resumed } from "./record.js";

const ASTRAY = gettext("The hints see no way on from here. No harm done: you can go back.");
const SMALL = { class: "button small" };
const PRIMARY = { class: "button small primary" };

export class LessonTable {
  #verdict = h("b", { class: "verdict", role: "status" });
  #actions = h("div", { class: "row" });
  #lesson;
  #guide;
  #sandbox;

  /**
   * @param {HTMLElement} container its children are replaced
   * @param {import("./lessons.js").BeginnersLesson} lesson
   */
  constructor(container, lesson) {
    this.#lesson = lesson;
    this.#guide = new Guide(lesson);
    const place = gettext("Lesson %(lesson)s of %(lessons)s", {
      lesson: LESSONS.indexOf(lesson) + 1,
      lessons: LESSONS.length,
    });
    const words = h("p", { class: "task" }, lesson.idea, " ", h("b", {}, lesson.task));
    const answer = h("p", { class: "task answer" }, this.#verdict);
    this.#sandbox = new Sandbox(container, {
      position: lesson.position,
      kind: "exercise learning",
      title: h(
        "header",
        { class: "status" },
        h("a", { href: "/learn" }, place),
        h("h1", {}, lesson.title),
      ),
      below: h("div", { class: "transport" }, words, answer, this.#actions),
      isOpen: () => !this.#isMet,
      allows: (move, next) => this.#allows(move, next.position),
      changed: () => this.#follow(),
      commands: { hint: () => this.#hint() },
    });
    this.#goTo(resumed(lesson));
    this.#sandbox.focus();
    // Someone who has never played is shown their very first move.
    if (lesson === LESSONS[0] && !this.#sandbox.moves.length) this.#hint();
  }

  get #position() {
    return this.#sandbox.progress.position;
  }

  get #isMet() {
    return this.#lesson.isMet(this.#position, this.#lesson.position);
  }

  /** @type {(move: string, after: Position) => boolean} */
  #allows(move, after) {
    const reason = objection(this.#lesson, this.#position, move, after);
    if (reason) this.#tell("worse", reason);
    return !reason;
  }

  #hint() {
    if (this.#isMet) return;
    const way = this.#guide.wayOn(this.#position);
    if (way) this.#sandbox.point(way.slice(0, 1));
    else this.#tell("worse", ASTRAY);
  }

  /** @param {Progress} progress */
  #goTo(progress) {
    this.#sandbox.show(progress);
    this.#follow();
  }

  #follow() {
    const hadFocus = this.#actions.contains(document.activeElement);
    const pressed = hadFocus && document.activeElement?.textContent;
    fill(this.#actions, ...(this.#isMet ? this.#finish() : this.#goOn()));
    const controls = /** @type {HTMLElement[]} */ ([...this.#actions.children]);
    const next = this.#isMet ? controls[0] : controls.find((each) => each.textContent === pressed);
    if (next) next.focus({ preventScroll: true });
    else if (hadFocus) this.#sandbox.focus();
  }

  #goOn() {
    const isAstray = !this.#guide.wayOn(this.#position);
    keepMoves(this.#lesson, this.#sandbox.moves);
    this.#tell("worse", isAstray ? ASTRAY : "");
    return [
      isAstray ? this.#wayBack() : button(gettext("Hint"), () => this.#hint(), SMALL),
      button(gettext("Undo"), () => this.#sandbox.undo(), SMALL),
      ...this.#otherWays(),
    ];
  }

  #finish() {
    const next = LESSONS[LESSONS.indexOf(this.#lesson) + 1];
    keepDone(this.#lesson);
    this.#tell("better", this.#lesson.praise);
    if (isWon(this.#position)) this.#sandbox.table.celebrate();
    return [
      next ? linkButton(gettext("Next lesson"), lessonPath(next), PRIMARY) : easyGameLink(PRIMARY),
      ...this.#otherWays(),
    ];
  }

  #otherWays() {
    return [
      button(gettext("Restart"), () => this.#goTo(begin(this.#lesson.position)), SMALL),
      !isWon(this.#position) &&
        linkButton(gettext("Analysis board"), analysisPath(this.#position), SMALL),
    ];
  }

  /** Leads to the last position from which the hints know a way on. */
  #wayBack() {
    let back = this.#sandbox.progress;
    while (back.steps.length && !this.#guide.wayOn(back.position)) back = play(back, UNDO);
    const count = this.#sandbox.moves.length - back.steps.length;
    const label = ngettext("Go back %(count)s move", "Go back %(count)s moves", count);
    return button(label, () => this.#goTo(back), PRIMARY);
  }

  /**
   * The text is put in anew, so that a screen reader hears a repeated reason again.
   * @type {(verdict: "better" | "worse", text: string) => void}
   */
  #tell(verdict, text) {
    this.#verdict.dataset.verdict = verdict;
    fill(this.#verdict, text);
  }
}

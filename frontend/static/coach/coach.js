/** The coach's page: an ended game under a graph of its chances, with its lessons. */

import { gamePath } from "../analysis/links.js";
import { playOut } from "../game/reconcile.js";
import { api, patiently } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { playerLink } from "../people/links.js";
import { aboutLine, showProblem } from "../replay/ended-game.js";
import { Job } from "../replay/job.js";
import { mountReplay } from "../replay/viewer.js";
import { begin } from "../rules/rules.js";
import { button, figures, linkButton } from "../ui/controls.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { percent } from "../ui/format.js";
import { attempt } from "../ui/toast.js";
import { gettext, woven } from "../ui/words.js";
import { Exercise } from "./exercise.js";
import { drawGraph, legend } from "./graph.js";
import { pacePanel } from "./pace.js";
import { lessonTitle, momentLine, signed, verdict } from "./words.js";

const WORDING = {
  none: gettext("The coach judges each choice from the cards that had been seen by then."),
  waiting: gettext("Waiting for the coach… You can leave this page and come back."),
  running: gettext("The coach is weighing each choice…"),
  failed: gettext("The coach could not finish. You can ask again."),
  ask: gettext("Ask the coach"),
};
const SMALL = "button small";
/** @type {Record<NonNullable<Lesson["kind"]>, string>} the beginners' lesson on each mistake */
const BASICS = {
  early_deal: "tidying",
  filled_column: "empty-columns",
  off_suit: "in-suit",
  buried_card: "runs",
  wrong_card: "which-card",
  hasty_turn: "which-card",
  misplaced_card: "in-suit",
  wasted_moves: "moving",
};

const main = byId("coach");
const showTable = () => byId("viewer").scrollIntoView({ block: "nearest" });

class CoachPage {
  #findings = h("section", { class: "stack" });
  #lessons = h("section", { class: "stack", hidden: true });
  /** It lies on the table, so that it is in sight on a phone too. */
  #caption = h("p", { class: "caption" });
  /** @type {CoachReport | null} */
  #report = null;
  /** @type {import("../replay/viewer.js").Viewer | undefined} */
  #viewer;
  /** @type {Exercise | undefined} */
  #exercise;
  #replay;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    const { id, player } = replay;
    /** @type {Job<Coaching>} */
    const job = new Job(id, "coach", WORDING, ({ report }) => report && this.#show(report));
    const review = h("a", { href: `/games/${id}/replay` }, gettext("The replay, with par"));
    // Translators: the place holds the link “The replay, with par”.
    const more = gettext("%(link)s and the solver’s review, which sees every card.");
    const foot = h("p", {}, ...woven(more, { link: review }));
    fill(this.#findings, job.element);
    const title = h(
      "h1",
      {},
      ...woven(gettext("Coach for %(player)s"), { player: playerLink(player) }),
    );
    const puzzles = linkButton(gettext("Puzzles from this game"), `/puzzles?game=${id}`);
    fill(byId("about"), title, aboutLine(replay), this.#findings, this.#lessons, puzzles, foot);
    this.#watchGame(0);
    // A visitor is asked first, because asking the coach makes them a guest.
    attempt(async () => job.load(Boolean(await currentPlayer())));
    attempt(async () => foot.before(pacePanel(await api.get(`/games/${id}/pace`)) ?? ""));
  }

  /** @param {CoachReport} report */
  #show(report) {
    this.#report = report;
    const { accuracy, cost, luck, lessons, choices } = report;
    fill(
      this.#findings,
      figures({
        [gettext("Accuracy")]: accuracy === null ? "–" : percent(accuracy / 100),
        [gettext("Choices")]: h("span", { dir: "ltr" }, signed(-cost)),
        [gettext("Luck")]: h("span", { dir: "ltr" }, signed(luck)),
      }),
      h(
        "p",
        { class: "muted" },
        gettext("Choices and luck are in points of the chance of winning."),
      ),
      h("p", { role: "status" }, verdict(report, this.#replay)),
      legend(choices.some(({ undone }) => undone)),
    );
    fill(
      this.#lessons,
      h("h2", {}, gettext("Lessons")),
      ...lessons.map((lesson, index) => this.#card(lesson, index)),
      !lessons.length && h("p", {}, gettext("The coach found no mistake that is worth a lesson.")),
    );
    this.#lessons.hidden = !choices.length;
    this.#watchGame(this.#viewer?.move ?? 0, false);
  }

  /** @type {(lesson: Lesson, index: number) => HTMLElement} */
  #card(lesson, index) {
    const { start, end, reason, kind } = lesson;
    const title = lessonTitle(lesson);
    const made = this.#replay.moves.slice(start, end);
    // Translators: a heading, closed as a sentence.
    const caption = gettext("%(title)s.", { title });
    const watch = () => this.#watchLine(gettext("As played"), start, made, caption);
    const go = button(title, () => this.#watchGame(start), { class: "heading" });
    return h(
      "article",
      { class: "lesson stack" },
      h("h3", {}, h("b", { class: "pin" }, index + 1), go),
      h("p", {}, reason),
      h(
        "div",
        { class: "row" },
        button(gettext("Try it from here"), () => this.#try(index), { class: `${SMALL} primary` }),
        button(gettext("As played"), watch, { class: SMALL }),
        button(gettext("Better line"), () => this.#answer(index), { class: SMALL }),
      ),
      h(
        "p",
        { class: "row further" },
        h("a", { href: gamePath(this.#replay.id, start) }, gettext("Open on the analysis board")),
        kind && h("a", { href: `/learn?lesson=${BASICS[kind]}` }, gettext("Learn the basics")),
      ),
    );
  }

  /** @param {number} index */
  #try(index) {
    const { lesson, next } = this.#lesson(index);
    this.#clear();
    this.#exercise = new Exercise(byId("viewer"), {
      game: this.#replay.id,
      place: index + 1,
      lesson,
      position: this.#positionAfter(lesson.start),
      showAnswer: () => this.#answer(index),
      next,
      leave: () => this.#watchGame(lesson.start),
    });
    showTable();
  }

  /** @param {number} index */
  #answer(index) {
    const { lesson, next } = this.#lesson(index);
    this.#watchLine(gettext("The better line"), lesson.start, lesson.line, lesson.reason);
    if (next)
      this.#caption.append(button(gettext("Next lesson"), next, { class: `${SMALL} primary` }));
  }

  /** @param {number} index */
  #lesson(index) {
    const lessons = this.#report?.lessons ?? [];
    const next = index + 1 < lessons.length ? () => this.#try(index + 1) : null;
    return { lesson: lessons[index], next };
  }

  /** @param {number} count */
  #positionAfter(count) {
    const { position, moves } = this.#replay;
    return playOut(begin(position), moves.slice(0, count))[count].position;
  }

  /** @type {(move: number, scroll?: boolean) => void} */
  #watchGame(move, scroll = true) {
    const report = this.#report;
    const onSeek = (/** @type {number} */ shown) =>
      setText(this.#caption, report ? momentLine(report, shown) : "");
    const viewer = this.#mount(this.#replay, { title: this.#replay.player, onSeek }, scroll);
    viewer.element.classList.toggle("graphed", Boolean(report));
    if (report) drawGraph(viewer.strip, report);
    viewer.element.addEventListener("change", showTable);
    viewer.seek(move);
  }

  /** @type {(title: string, after: number, moves: string[], caption: string) => void} */
  #watchLine(title, after, moves, caption) {
    const position = this.#positionAfter(after);
    const viewer = this.#mount({ position, moves }, { title, after }, true);
    const back = button(gettext("Back"), () => this.#watchGame(after), {
      icon: "back",
      class: SMALL,
    });
    fill(this.#caption, h("span", {}, caption), back);
    back.focus({ preventScroll: true });
    viewer.play(true);
  }

  /**
   * @param {Parameters<typeof mountReplay>[1]} line
   * @param {Parameters<typeof mountReplay>[2]} settings
   * @param {boolean} scroll whether to bring the table into sight
   */
  #mount(line, settings, scroll) {
    this.#clear();
    this.#viewer = mountReplay(byId("viewer"), line, settings);
    fill(this.#caption);
    this.#viewer.strip.closest(".transport")?.prepend(this.#caption);
    if (scroll) showTable();
    return this.#viewer;
  }

  #clear() {
    this.#viewer?.destroy();
    this.#exercise?.destroy();
    this.#viewer = this.#exercise = undefined;
  }
}

patiently(() => api.get(`/games/${main.dataset.game}/replay`)).then(
  (replay) => new CoachPage(replay),
  (error) => showProblem(main, error),
);

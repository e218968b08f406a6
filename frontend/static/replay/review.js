/** Game review: where a game could still be won, as a strip along its replay and in words. */

import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { gettext } from "../ui/words.js";
import { Job } from "./job.js";

/** @type {Record<Winnability, string>} */
const VERDICTS = {
  winnable: gettext("Winnable"),
  unknown: gettext("No win found"),
  lost: gettext("Proven lost"),
};
/** @type {Record<Winnability, (move: number) => string>} */
const AT_MOVE = {
  winnable: (move) => gettext("Move %(move)s: winnable.", { move }),
  unknown: (move) => gettext("Move %(move)s: no win found.", { move }),
  lost: (move) => gettext("Move %(move)s: proven lost.", { move }),
};
const WORDING = {
  none: gettext("See how long this game could still be won by someone who knew every card."),
  waiting: gettext("Waiting for the solver…"),
  running: gettext("The solver is checking each position…"),
  failed: gettext("The review failed. You can ask again."),
  ask: gettext("Review this game"),
};

/**
 * @typedef {object} Ways
 * @property {() => void} onDone
 * @property {(move: number) => void} seek
 * @property {(from: number, line: string[]) => void} watch
 * @property {(move: number) => unknown} playOn
 */

export class ReviewPanel {
  element = h("section", { class: "stack" });
  /** @type {Review | null} */
  #review = null;
  #here = h("p", { class: "here" });
  #ways;

  /**
   * @param {Replay} replay
   * @param {Ways} ways
   */
  constructor(replay, ways) {
    this.#ways = ways;
    /** @type {Job<Review>} */
    this.job = new Job(replay.id, "review", WORDING, (review) => {
      this.#review = review;
      fill(this.element, title, ...this.#findings(review));
      ways.onDone();
    });
    const title = h("h2", {}, gettext("Game review"));
    fill(this.element, title, this.job.element);
  }

  /** @param {HTMLElement} strip */
  paint(strip) {
    const { verdicts = [], last_winnable: last = null } = this.#review ?? {};
    /** @param {number} move */
    const along = (move) => `${100 * Math.min(1, Math.max(0, move / (verdicts.length - 1 || 1)))}%`;
    const bands = verdicts.flatMap((verdict, move) => {
      if (verdict === verdicts[move - 1]) return [];
      // Each band runs to the end, under the next.
      const band = h("span", { class: `verdict-${verdict}` });
      Object.assign(band.style, { left: along(move - 0.5), right: "0" });
      return [band];
    });
    const mark = last === null ? null : h("span", { class: "last-winnable" });
    mark?.style.setProperty("left", along(last ?? 0));
    fill(strip, ...bands, mark);
  }

  /** @param {number | null} move on the table; null while another line is */
  follow(move) {
    const verdict = move === null ? undefined : this.#review?.verdicts[move];
    setText(this.#here, verdict && move !== null ? AT_MOVE[verdict](move) : "");
  }

  /** @param {Review} review */
  #findings({ verdicts, last_winnable: last, line }) {
    const keys = Object.entries(VERDICTS).map(([verdict, name]) =>
      h("li", {}, h("span", { class: `verdict-${verdict}` }), name),
    );
    const ways = last !== null &&
      line.length > 0 && [
        button(gettext("Go to move %(move)s", { move: last }), () => this.#ways.seek(last)),
        button(gettext("Watch the winning line"), () => this.#ways.watch(last, line), {
          icon: "eye",
        }),
        button(
          gettext("Play on from move %(move)s", { move: last }),
          () => this.#ways.playOn(last),
          {
            icon: "play",
            class: "button primary",
          },
        ),
      ];
    return [
      h("p", { role: "status" }, summary(verdicts, last, line.length > 0)),
      h("ul", { class: "legend" }, ...keys),
      this.#here,
      ...(ways || []),
    ];
  }
}

/**
 * @param {Winnability[]} verdicts
 * @param {number | null} last
 * @param {boolean} unfinished whether moves were still needed from the last winnable position
 */
function summary(verdicts, last, unfinished) {
  if (last === null) {
    return verdicts[0] === "lost"
      ? gettext("This deal is proven lost from the start.")
      : gettext("No win was found for this deal, though it is not proven lost.");
  }
  if (last === verdicts.length - 1) {
    if (unfinished) return gettext("The game could still be won when it ended.");
    return verdicts.every((verdict) => verdict === "winnable")
      ? gettext("The win was never out of reach.")
      : gettext("Undo brought this game back to a win.");
  }
  const lost = verdicts.indexOf("lost", last);
  const opening = last
    ? gettext("The last position proven winnable is after move %(move)s.", { move: last })
    : gettext("The last position proven winnable is the start.");
  const ending =
    lost < 0
      ? gettext("No win was found after that, but it is not proven lost.")
      : gettext("The game is proven lost at move %(move)s.", { move: lost });
  return `${opening} ${ending}`;
}

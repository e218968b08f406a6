/** Players' progress, a racer each: runs, cards face down and moves, never a card. */

import { playerLink } from "../people/links.js";
import { h, setText } from "../ui/dom.js";
import { moveCount, resultTime, runCount, STATUS_NAMES } from "../ui/format.js";
import { gettext, woven } from "../ui/words.js";
import { faceDownCount, RUNS } from "./phrases.js";
import { nameOf, place, refill } from "./widgets.js";

const FIRST_FACE_DOWN = 44;

/** @typedef {Entry & {ghost?: boolean}} Runner */

class Racer {
  #who = h("span", { class: "racer-name" });
  #runs = Array.from({ length: RUNS }, () => h("i"));
  #said = h("span", { class: "visually-hidden" });
  #turned = h("span", { class: "turned" });
  #figures = h("span", { class: "racer-figures" });
  element = h(
    "li",
    { class: "racer" },
    this.#who,
    h("span", { class: "racer-track" }, h("span", { class: "pips" }, ...this.#runs), this.#turned),
    this.#said,
    this.#figures,
  );

  /** @param {Runner} runner */
  show(runner) {
    const { rank, player, player_id, bot, ghost, demoted, status, runs, face_down } = runner;
    refill(this.#who, [rank, player, ghost, demoted, runner.move_count > 0], () => [
      rank !== null && place({ rank, move_count: runner.move_count }),
      nameOf({ player, bot, demoted }, h("span", { class: "name" }, ...titled(runner))),
    ]);
    for (const [run, pip] of this.#runs.entries()) pip.classList.toggle("on", run < runs);
    this.#turned.style.setProperty("--share", String(1 - face_down / FIRST_FACE_DOWN));
    Object.assign(this.element.dataset, { status, player: player_id });
    setText(this.#said, ` ${runCount(runs)}, `);
    setText(this.#figures, figuresOf(runner));
  }
}

/** @param {Runner} runner */
function titled({ player, ghost }) {
  // In a new tab, since a stray tap must not take a player away from their race.
  const link = playerLink(player, { target: "_blank" });
  // Translators: a ghost is the recorded progress of someone who has already played.
  return ghost ? woven(gettext("%(player)s’s ghost"), { player: link }) : [link];
}

/** @param {Runner} runner */
export function figuresOf({ status, elapsed_ms, move_count, face_down }) {
  const moves = moveCount(move_count);
  if (status === "waiting") return gettext("Not begun");
  if (status === "won")
    return [gettext("Won in %(time)s", { time: resultTime(elapsed_ms) }), moves].join(" · ");
  return `${status === "playing" ? faceDownCount(face_down) : STATUS_NAMES[status]} · ${moves}`;
}

export class Racers {
  /** @type {Map<string, Racer>} */
  #racers = new Map();

  /** @param {string} label */
  constructor(label) {
    // It may scroll, so the keyboard must be able to reach it.
    this.element = h("ol", { class: "racers", "aria-label": label, tabindex: 0 });
  }

  /** @param {Runner[]} runners in order */
  show(runners) {
    const before = this.#racers;
    this.#racers = new Map(runners.map(({ player_id: id }) => [id, before.get(id) ?? new Racer()]));
    for (const runner of runners) this.#racers.get(runner.player_id)?.show(runner);
    const wanted = [...this.#racers.values()].map((racer) => racer.element);
    const { children } = this.element;
    const moved = wanted.some((racer, index) => children[index] !== racer);
    if (moved || children.length !== wanted.length) this.element.replaceChildren(...wanted);
  }
}

/** Says so when a game cannot go on, and offers the ways out. */

import { deadEnd } from "../rules/choices.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { headline } from "./result.js";

const DEAD_ENDS = {
  too_few_cards: "Too few cards are left to fill all ten columns, so the stock cannot be dealt.",
  no_moves: "No move is left, and the stock is empty.",
};
const PRIMARY = { class: "button primary" };

export class Notice {
  element = h("div", { class: "notice", role: "alert" });
  #commands;

  /** @param {import("./board.js").Commands} commands */
  constructor(commands) {
    this.#commands = commands;
  }

  /**
   * @param {import("./queue.js").MoveQueue} queue
   * @param {object} state
   * @param {boolean} state.gone whether the server no longer gives this browser the game
   * @param {boolean} state.summed whether the game's result has been shown
   * @param {string} state.hopeless why a hint found nothing, if one has
   */
  show({ game, progress, over }, { gone, summed, hopeless }) {
    const { undo, restart, resign, result, new: fresh } = this.#commands;
    const stuck = deadEnd(progress.position);
    if (gone) {
      this.#say("This game is no longer open to this browser.", () => [linkButton("Reload", "")]);
    } else if (over) {
      this.#say(summed && result ? headline(game) : "", () => [
        result && button("Result", result),
        fresh && button("New", fresh, PRIMARY),
      ]);
    } else {
      this.#say(stuck ? DEAD_ENDS[stuck] : hopeless, () => [
        undo && game.undo && button("Undo", undo, PRIMARY),
        restart && button("Restart", restart),
        fresh && button("New", fresh),
        resign && button("Resign", resign),
      ]);
    }
  }

  /**
   * The same text is left alone, so that it keeps its focus and is not read out again.
   * @param {string} text empty for none
   * @param {() => import("../ui/dom.js").Child[]} actions
   */
  #say(text, actions) {
    if (text === (this.element.firstChild?.textContent ?? "")) return;
    if (text) fill(this.element, h("p", {}, text), h("div", { class: "row" }, ...actions()));
    else fill(this.element);
  }
}

/** Says so when a game cannot go on, and offers the ways out. */

import { deadEnd } from "../rules/choices.js";
import { REASONS } from "../rules/rules.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { gettext, pgettext } from "../ui/words.js";
import { headline } from "./result.js";

const DEAD_ENDS = {
  too_few_cards: REASONS.too_few_cards,
  no_moves: gettext("No move is left, and the stock is empty."),
};
const GONE = gettext("This browser is no longer logged in as the player of this game.");
const PRIMARY = { class: "button primary" };

/** @typedef {{text: string, actions: import("../ui/dom.js").Child[]}} Offer */

export class Notice {
  element = h("div", { class: "notice", role: "alert" });
  /**
   * What to show while the game itself has nothing to say.
   * @type {Offer | null}
   */
  offer = null;
  #commands;
  #moveFocus;

  /**
   * @param {import("./board.js").Commands} commands
   * @param {() => void} moveFocus called when a button that had the focus has gone
   */
  constructor(commands, moveFocus) {
    this.#commands = commands;
    this.#moveFocus = moveFocus;
  }

  /**
   * @param {Playable} playable
   * @param {boolean} summed whether the game's result has been shown
   * @param {string} hopeless why a hint found nothing, if one has
   */
  show({ game, progress, over, connection }, summed, hopeless) {
    const { undo, end, restart, resign, result, new: fresh } = this.#commands;
    const stuck = deadEnd(progress.position);
    this.element.classList.toggle("dead-end", !over && Boolean(stuck || hopeless));
    if (game.contest && connection === "gone") {
      this.#say(GONE, () => [linkButton(gettext("Reload"), "")]);
    } else if (over) {
      this.#say(summed && result ? headline(game) : "", () => [
        result && button(gettext("Result"), result),
        fresh && button(pgettext("game", "New"), fresh, PRIMARY),
      ]);
    } else if (stuck || hopeless) {
      this.#say(stuck ? DEAD_ENDS[stuck] : hopeless, () => [
        undo && game.undo && button(gettext("Undo"), undo, PRIMARY),
        end && button(gettext("End game"), end),
        restart && button(gettext("Restart"), restart),
        fresh && button(pgettext("game", "New"), fresh),
        resign && button(gettext("Resign"), resign),
      ]);
    } else {
      this.#say(this.offer?.text ?? "", () => this.offer?.actions ?? []);
    }
  }

  /**
   * The same text is left alone, so that it keeps its focus and is not read out again.
   * @param {string} text empty for none
   * @param {() => import("../ui/dom.js").Child[]} actions
   */
  #say(text, actions) {
    if (text === (this.element.firstChild?.textContent ?? "")) return;
    const hadFocus = this.element.contains(document.activeElement);
    if (text) fill(this.element, h("p", {}, text), h("div", { class: "row" }, ...actions()));
    else fill(this.element);
    if (hadFocus) this.#moveFocus();
  }
}

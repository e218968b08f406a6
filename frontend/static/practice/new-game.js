/** The New game dialog, which is where the number of suits is chosen. */

import { optionSwitch } from "../game/options.js";
import { SUIT_COUNTS } from "../rules/cards.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { suitCount } from "../ui/format.js";
import { LEVELS } from "../ui/levels.js";
import { gettext } from "../ui/words.js";

/**
 * @param {number} current the suit count on the table, which has the focus
 * @param {string} warning what becomes of the game on the table, if that matters
 * @param {(suits: number) => unknown} begin
 */
export function openNewGame(current, warning, begin) {
  const rows = SUIT_COUNTS.map((suits) => {
    const choose = () => {
      dialog.close();
      return begin(suits);
    };
    const look = { class: suits === current ? "button primary" : "button" };
    return h(
      "div",
      { class: "level" },
      button(suitCount(suits), choose, look),
      h("p", {}, LEVELS[suits]),
    );
  });
  const dialog = openDialog(
    gettext("New game"),
    warning && h("p", {}, warning),
    ...rows,
    h(
      "div",
      {},
      optionSwitch("winnable", gettext("Winnable deals only")),
      optionSwitch("easy", gettext("Easy deals only")),
    ),
  );
  /** @type {HTMLElement | null} */ (dialog.querySelector(".primary"))?.focus();
}

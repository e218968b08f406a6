/** The New game dialog, which is where the number of suits is chosen. */

import { optionSwitch } from "../game/options.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const LEVELS = [
  { suits: 1, name: "1 suit", about: "Gentle: all spades, so every run moves together." },
  { suits: 2, name: "2 suits", about: "A fair fight: spades and hearts." },
  { suits: 4, name: "4 suits", about: "Hard: even our expert program loses nearly half." },
];

/**
 * @param {number} current the suit count on the table, which has the focus
 * @param {string} warning what becomes of the game on the table, if that matters
 * @param {(suits: number) => unknown} begin
 */
export function openNewGame(current, warning, begin) {
  const rows = LEVELS.map(({ suits, name, about }) => {
    const choose = () => {
      dialog.close();
      return begin(suits);
    };
    const look = { class: suits === current ? "button primary" : "button" };
    return h("div", { class: "level" }, button(name, choose, look), h("p", {}, about));
  });
  const dialog = openDialog(
    "New game",
    warning && h("p", {}, warning),
    ...rows,
    optionSwitch("winnable", "Winnable deals only"),
  );
  /** @type {HTMLElement | null} */ (dialog.querySelector(".primary"))?.focus();
}

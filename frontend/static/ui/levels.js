/** What the number of suits means for a player. */

import { suitPicker } from "./controls.js";
import { h } from "./dom.js";
import { gettext } from "./words.js";

/** @type {Record<number, string>} */
export const LEVELS = {
  1: gettext("Gentle: all spades, so every run moves together."),
  2: gettext("A fair fight: spades and hearts."),
  4: gettext("Hard: even our expert program loses nearly half."),
};

/**
 * `suitPicker`, with the meaning of the choice under it.
 * @param {number} suits
 * @param {(suits: number) => unknown} onChoose
 */
export function levelPicker(suits, onChoose) {
  const about = h("small", { class: "muted" }, LEVELS[suits]);
  const picker = suitPicker(suits, (chosen) => {
    about.textContent = LEVELS[chosen];
    return onChoose(chosen);
  });
  return h("div", { class: "level-picker" }, picker, about);
}

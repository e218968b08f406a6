/** Small pictures that describe a deal. */

import { pip } from "../table/glyphs.js";
import { h } from "./dom.js";
import { capitalised, percent } from "./format.js";
import { gettext } from "./words.js";

const GRADES = 5;

/** @param {number} suits */
export function suitMarks(suits) {
  const marks = h("span", { class: "suit-marks", "aria-hidden": "true" });
  marks.innerHTML = [..."SHDC".slice(0, suits)]
    .map((suit) => `<svg viewBox="0 0 20 20" data-suit="${suit}">${pip(suit, 10, 10, 20)}</svg>`)
    .join("");
  return marks;
}

/** @param {Deal} deal */
export function difficultyMeter({ difficulty }) {
  if (!difficulty) return "–";
  const bars = Array.from({ length: GRADES }, (_, bar) =>
    h("i", { class: bar < difficulty.grade && "on" }),
  );
  const title = gettext("Programs that do not peek win it %(share)s of the time", {
    share: percent(difficulty.win_rate),
  });
  const meter = h("span", { class: "meter", "aria-hidden": "true" }, ...bars);
  return h("span", { class: "difficulty", title }, meter, capitalised(difficulty.label));
}

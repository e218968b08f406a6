/** The chance of winning along a replay's scrubber, with each move's cost and luck on it. */

import { fill, h } from "../ui/dom.js";
import { gettext, pgettext } from "../ui/words.js";
import { costOf } from "./words.js";

/**
 * @param {HTMLElement} strip
 * @param {CoachReport} report
 */
export function drawGraph(strip, report) {
  const { chances, choices, lessons } = report;
  const moves = chances.length - 1 || 1;
  /** @type {(move: number, chance: number) => string} */
  const point = (move, chance) =>
    `${((100 * move) / moves).toFixed(2)} ${(100 - 100 * chance).toFixed(1)}`;
  /** The cost stands a little before the luck, so that neither hides the other. */
  const gap = Math.min(0.9, moves / 120);
  const ending = new Map(choices.map((choice) => [choice.end, choice]));
  const [line, costs, lucks, undone] = /** @type {string[][]} */ ([[], [], [], []]);
  let held = chances[0] ?? 0;
  for (const [move, chance] of chances.entries()) {
    const choice = ending.get(move);
    const now = chance ?? held;
    const { cost } = costOf(report, move);
    if (cost) {
      const fall = [point(move - gap, held), point(move - gap, held - cost)];
      line.push(...fall);
      costs.push(`M${fall.join("L")}`);
      held -= cost;
    }
    if (choice) {
      const { start, played, luck } = choice;
      line.push(point(move, played));
      if (luck) lucks.push(`M${point(move, played)}L${point(move, played + luck)}`);
      if (choice.undone)
        undone.push(`M${point(start, 0)}V0H${((100 * (move + 1)) / moves).toFixed(2)}V100Z`);
    } else if (now !== held) line.push(point(move, held));
    if (choice || now !== held || move === 0) line.push(point(move, now));
    held = now;
  }
  const curve = `M${line.join("L")}L${point(moves, held)}`;
  const picture = h("div", { class: "chances" });
  picture.innerHTML = `<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
    <path class="area" d="${curve}V100H0Z"/><path class="undone" d="${undone.join("")}"/>
    <path class="even" d="M0 50H100"/><path class="chance" d="${curve}"/>
    <path class="luck" d="${lucks.join("")}"/><path class="cost" d="${costs.join("")}"/></svg>`;
  const pins = lessons.map(({ move }, index) => {
    const pin = h("b", { class: "pin", "aria-hidden": "true" }, index + 1);
    pin.style.left = `${(100 * (move - gap)) / moves}%`;
    return pin;
  });
  fill(strip, picture, ...pins.reverse());
}

/** @param {boolean} undos whether the graph has any undone play */
export const legend = (undos) =>
  h(
    "ul",
    { class: "legend" },
    h("li", {}, h("span", { class: "key-chance" }), gettext("Chance of winning")),
    h("li", {}, h("span", { class: "key-cost" }), gettext("Cost of a move")),
    h("li", {}, h("span", { class: "key-luck" }), gettext("Luck of the cards")),
    undos &&
      h(
        "li",
        {},
        h("span", { class: "key-undone" }),
        pgettext("moves that were taken back", "Undone"),
      ),
  );

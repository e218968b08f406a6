/** The coach's figures as players read them. */

import { counted } from "../ui/format.js";

/**
 * A chance that is neither 0 nor 1 is never shown as either.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(100 * chance);
  if (rounded === 0 && chance > 0) return "under 1%";
  return rounded === 100 && chance < 1 ? "over 99%" : `${rounded}%`;
}

/**
 * A change of chance in points: `+12`, `−3` or `0`.
 * @param {number} change
 */
export function signed(change) {
  const points = Math.round(100 * Math.abs(change));
  return `${points ? (change < 0 ? "−" : "+") : ""}${points}`;
}

/**
 * What the graph shows at one move.
 * @param {CoachReport} report
 * @param {number} move
 */
export function momentLine({ chances, choices }, move) {
  const chance = chances[move];
  if (chance === null) return `Move ${move} was undone, and is not judged.`;
  const head = `Move ${move}: ${percent(chance)} to win.`;
  const choice = choices.find(({ end }) => end === move);
  if (!choice || choice.ending === "win") return head;
  const luck = { deal: "the deal", turn: "the card", stop: "" }[choice.ending];
  const parts = [`Choice ${signed(-choice.cost)}`, luck && `${luck} ${signed(choice.luck)}`];
  return `${head} ${parts.filter(Boolean).join(", ")}${choice.undone ? " (undone)" : ""}.`;
}

/**
 * The game in a few sentences.
 * @param {CoachReport} report
 * @param {Replay} replay
 */
export function verdict({ chances, choices, accuracy }, { status }) {
  const undone = choices.filter((choice) => choice.undone).length;
  const last = chances.at(-1) ?? 0;
  return [
    `The expert wins ${percent(chances[0] ?? 0)} of games that begin like this one.`,
    status !== "won" &&
      last >= 0.01 &&
      `Its chance was still ${percent(last)} when the game ended.`,
    undone > 0 && `The figures leave out ${counted(undone, "undone choice")}.`,
    accuracy === null && "There were too few choices for an accuracy.",
  ]
    .filter(Boolean)
    .join(" ");
}

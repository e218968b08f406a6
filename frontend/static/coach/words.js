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

/** Beyond this, either way, a change hardly shows in whole percents. */
const NEARLY_SURE = 0.95;
const DECIDED = 0.002;
const LEAST_CHANCE = 0.0005;

/** @param {number} chance */
const oneIn = (chance) => `1 in ${Math.round(1 / Math.max(chance, LEAST_CHANCE))}`;

/** @param {Lesson} lesson */
export function lessonTitle({ move, kind, best, played }) {
  if (kind === "wasted_moves") return `Move ${move}: wasted moves`;
  if (played > 1 - DECIDED) return `Move ${move}: a needless risk in a game that was nearly won`;
  if (played > NEARLY_SURE)
    return `Move ${move}: the risk of losing rose from ${oneIn(1 - best)} to ${oneIn(1 - played)}`;
  const shown = best < 1 - NEARLY_SURE && played > DECIDED ? oneIn : percent;
  return `Move ${move}: from ${shown(best)} to ${shown(played)}`;
}

/**
 * The chance that a move gave up, and the choice that it belongs to.
 * @param {CoachReport} report
 * @param {number} move
 */
export function costOf({ chances, choices }, move) {
  const choice = choices.find(({ start, end }) => start < move && move <= end);
  const [before, after] = [chances[move - 1], move === choice?.end ? choice.played : chances[move]];
  if (!choice || before === null || after === null) return { choice, cost: 0 };
  const isWithin = before <= choice.best && after >= choice.played;
  return { choice, cost: isWithin ? Math.max(0, before - after) : 0 };
}

/**
 * What the graph shows at one move.
 * @param {CoachReport} report
 * @param {number} move
 */
export function momentLine(report, move) {
  const chance = report.chances[move];
  if (chance === null) return `Move ${move} was undone, and is not judged.`;
  const { choice, cost } = costOf(report, move);
  const luck =
    move === choice?.end && { deal: "The deal", turn: "The card" }[String(choice.ending)];
  return [
    `Move ${move}: ${percent(chance)} to win.`,
    signed(cost) !== "0" && `This move: ${signed(-cost)}.`,
    luck && `${luck}: ${signed(choice.luck)}.`,
    choice?.undone && "It was undone.",
  ]
    .filter(Boolean)
    .join(" ");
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

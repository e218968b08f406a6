/** The coach's figures as players read them. */

import { percent as inPercent } from "../ui/format.js";
import { gettext, ngettext } from "../ui/words.js";

/**
 * A chance that is neither 0 nor 1 is never shown as either.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(100 * chance);
  if (rounded === 0 && chance > 0)
    return gettext("under %(percent)s", { percent: inPercent(0.01) });
  return rounded === 100 && chance < 1
    ? gettext("over %(percent)s", { percent: inPercent(0.99) })
    : inPercent(rounded / 100);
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
const oneIn = (chance) =>
  // Translators: odds, such as “1 in 50”.
  gettext("1 in %(number)s", { number: Math.round(1 / Math.max(chance, LEAST_CHANCE)) });

/** @param {Lesson} lesson */
export function lessonTitle({ move, kind, best, played }) {
  if (kind === "wasted_moves") return gettext("Move %(move)s: wasted moves", { move });
  if (played > 1 - DECIDED)
    return gettext("Move %(move)s: a needless risk in a game that was nearly won", { move });
  if (played > NEARLY_SURE) {
    // Translators: `before` and `after` are odds, such as “1 in 50”.
    return gettext("Move %(move)s: the risk of losing rose from %(before)s to %(after)s", {
      move,
      before: oneIn(1 - best),
      after: oneIn(1 - played),
    });
  }
  const shown = best < 1 - NEARLY_SURE && played > DECIDED ? oneIn : percent;
  // Translators: `before` and `after` are chances of winning: “40%”, “under 1%” or “1 in 50”.
  return gettext("Move %(move)s: from %(before)s to %(after)s", {
    move,
    before: shown(best),
    after: shown(played),
  });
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
  if (chance === null) return gettext("Move %(move)s was undone, and is not judged.", { move });
  const { choice, cost } = costOf(report, move);
  const ending = move === choice?.end && choice.ending;
  const luck = { change: signed(choice?.luck ?? 0) };
  return [
    // Translators: a chance reads “40%”, “under 1%” or “over 99%”.
    gettext("Move %(move)s: %(chance)s to win.", { move, chance: percent(chance) }),
    signed(cost) !== "0" && gettext("This move: %(change)s.", { change: signed(-cost) }),
    // Translators: what the row from the stock did to the chance of winning, such as “+12”.
    ending === "deal" && gettext("The deal: %(change)s.", luck),
    // Translators: what the card that turned up did to the chance of winning, such as “+12”.
    ending === "turn" && gettext("The card: %(change)s.", luck),
    choice?.undone && gettext("It was undone."),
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
    // Translators: a chance reads “40%”, “under 1%” or “over 99%”.
    gettext("The expert wins %(chance)s of games that begin like this one.", {
      chance: percent(chances[0] ?? 0),
    }),
    status !== "won" &&
      last >= 0.01 &&
      // Translators: “its” is the expert’s, which is a program.
      gettext("Its chance was still %(chance)s when the game ended.", { chance: percent(last) }),
    undone > 0 &&
      ngettext(
        "The figures leave out %(count)s undone choice.",
        "The figures leave out %(count)s undone choices.",
        undone,
      ),
    accuracy === null && gettext("There were too few choices for an accuracy."),
  ]
    .filter(Boolean)
    .join(" ");
}

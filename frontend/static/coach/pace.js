/** Where a game's time went, stage by stage, beside the best other game of its contest. */

import { h } from "../ui/dom.js";
import { clockTime, counted, ordinal } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";

/** @param {number} deals */
const stageName = (deals) => (deals ? `After deal ${deals}` : "Opening");

/**
 * Null for a game that took no time.
 * @param {Pace} pace
 */
export function pacePanel({ own, rival, rival_rank }) {
  const games = rival ? [own, rival] : [own];
  const longest = Math.max(...games.flatMap(({ stages }) => stages.map((each) => each.time_ms)));
  if (longest < 1000) return null;
  /** @param {Stage | undefined} stage */
  function cell(stage) {
    if (!stage) return "–";
    const bar = h("i", { class: "time-bar" });
    bar.style.width = `${(100 * stage.time_ms) / longest}%`;
    const moves = h("small", { class: "muted" }, counted(stage.moves, "move"));
    return h("div", {}, clockTime(stage.time_ms), " ", moves, bar);
  }
  const columns = games.map(({ player, stages }) => ({
    title: player,
    cell: (/** @type {number} */ deals) => cell(stages[deals]),
  }));
  const reached = [...Array(Math.max(...games.map(({ stages }) => stages.length))).keys()];
  const undone = own.stages.reduce((sum, stage) => sum + stage.undone_ms, 0);
  return h(
    "section",
    { class: "stack pace" },
    h("h2", {}, "Where the time went"),
    rival && rival_rank && h("p", {}, comparison(own, rival, rival_rank)),
    undone >= 1000 && h("p", {}, `Undos, and the moves they took back, used ${clockTime(undone)}.`),
    dataTable([{ title: "Stage", cell: stageName }, ...columns], reached),
    rival && h("a", { href: `/games/${rival.game}/coach` }, `See how ${rival.player} played`),
  );
}

/** @type {(own: Timing, rival: Timing, rank: number) => string} */
function comparison(own, rival, rank) {
  const who = `${rival.player}, who came ${ordinal(rank)}`;
  const gaps = own.stages
    .slice(0, rival.stages.length)
    .map((stage, deals) => stage.time_ms - rival.stages[deals].time_ms);
  const worst = Math.max(...gaps);
  if (worst < 1000) return `${own.player} lost no time in any stage to ${who}.`;
  const where = stageName(gaps.indexOf(worst)).toLowerCase().replace("opening", "in the opening");
  return `The biggest loss to ${who}, was ${clockTime(worst)} ${where}.`;
}

/** Where a game's time went, stage by stage, beside the best other game of its contest. */

import { h } from "../ui/dom.js";
import { clockTime, moveCount, ordinal } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";
import { gettext, pgettext } from "../ui/words.js";

/** @param {number} deals */
const stageName = (deals) =>
  deals
    ? // Translators: a deal is here a row from the stock, numbered from 1 to 5.
      gettext("After deal %(number)s", { number: deals })
    : pgettext("a game's first stage", "Opening");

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
    const moves = h("small", { class: "muted" }, moveCount(stage.moves));
    return h("div", {}, clockTime(stage.time_ms), " ", moves, bar);
  }
  const columns = games.map(({ player, stages }) => ({
    title: h("bdi", {}, player),
    cell: (/** @type {number} */ deals) => cell(stages[deals]),
  }));
  const reached = [...Array(Math.max(...games.map(({ stages }) => stages.length))).keys()];
  const undone = own.stages.reduce((sum, stage) => sum + stage.undone_ms, 0);
  return h(
    "section",
    { class: "stack pace" },
    h("h2", {}, gettext("Where the time went")),
    rival && rival_rank && h("p", {}, comparison(own, rival, rival_rank)),
    undone >= 1000 &&
      h(
        "p",
        {},
        gettext("Undos, and the moves they took back, used %(time)s.", { time: clockTime(undone) }),
      ),
    dataTable([{ title: pgettext("of a game", "Stage"), cell: stageName }, ...columns], reached),
    rival &&
      h(
        "a",
        { href: `/games/${rival.game}/coach` },
        gettext("See how %(player)s played", { player: rival.player }),
      ),
  );
}

/** @type {(own: Timing, rival: Timing, rank: number) => string} */
function comparison(own, rival, rank) {
  const gaps = own.stages
    .slice(0, rival.stages.length)
    .map((stage, deals) => stage.time_ms - rival.stages[deals].time_ms);
  const worst = Math.max(...gaps);
  const facts = { rival: rival.player, nth: ordinal(rank), time: clockTime(worst) };
  if (worst < 1000) {
    return gettext("%(player)s lost no time in any stage to %(rival)s, who came %(nth)s.", {
      ...facts,
      player: own.player,
    });
  }
  const number = gaps.indexOf(worst);
  return number
    ? // Translators: a deal is here a row from the stock, numbered from 1 to 5.
      gettext(
        "The biggest loss to %(rival)s, who came %(nth)s, was %(time)s after deal %(number)s.",
        { ...facts, number },
      )
    : gettext(
        "The biggest loss to %(rival)s, who came %(nth)s, was %(time)s in the opening.",
        facts,
      );
}

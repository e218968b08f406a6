/** A player's accuracy from game to game, for their profile. */

import { SUIT_COUNTS } from "../rules/cards.js";
import { figures } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, moment } from "../ui/format.js";

/** The trend compares this many of the latest games with as many before them. */
const RECENT = 5;
/** A chart shows this many games, so that each can be tapped on a phone. */
const CHARTED = 10;

/** @param {AccuracyPoint[]} points */
const mean = (points) => points.reduce((sum, each) => sum + each.accuracy, 0) / points.length;

/**
 * One panel for each suit count, since accuracies at different ones do not compare.
 * @param {AccuracyTrend} trend
 */
export function trendPanels({ entries }) {
  return SUIT_COUNTS.flatMap((suits) => {
    const points = entries.filter((point) => point.suits === suits);
    if (!points.length) return [];
    const count = Math.min(RECENT, Math.ceil(points.length / 2));
    const [recent, earlier] = [points.slice(-count), points.slice(-2 * count, -count)];
    const change = earlier.length ? Math.round(mean(recent) - mean(earlier)) : null;
    return h(
      "section",
      { class: "panel stack" },
      h("h2", {}, `Accuracy at ${counted(suits, "suit")}`),
      figures({
        [count > 1 ? `Last ${count} games` : "Last game"]: `${Math.round(mean(recent))}%`,
        Trend: change === null ? "–" : `${change < 0 ? "−" : "+"}${Math.abs(change)}`,
      }),
      h("div", { class: "accuracy-chart" }, ...points.slice(-CHARTED).map(bar)),
    );
  });
}

/** @param {AccuracyPoint} point */
function bar({ game, accuracy, begun_at }) {
  const title = `${Math.round(accuracy)}% on ${moment(begun_at)}`;
  const link = h("a", { href: `/games/${game}/coach`, title }, Math.round(accuracy));
  link.style.setProperty("--share", `${accuracy}%`);
  return link;
}

/** A player's accuracy and mistakes from game to game, for their profile. */

import { SUIT_COUNTS } from "../rules/cards.js";
import { figures } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { decimal, moment, percent } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";
import { gettext, ngettext, pgettext } from "../ui/words.js";

/** The trend compares this many of the latest games with as many before them. */
const RECENT = 5;
/** A chart shows this many games, so that each can be tapped on a phone. */
const CHARTED = 10;

/** @type {Record<NonNullable<Lesson["kind"]>, string>} */
const MISTAKES = {
  early_deal: gettext("Dealing with useful moves left"),
  filled_column: gettext("Giving up an empty column"),
  off_suit: gettext("Building off suit"),
  buried_card: gettext("Burying a needed card"),
  wrong_card: gettext("Turning the wrong card first"),
  hasty_turn: gettext("Turning a card before tidying"),
  misplaced_card: gettext("Putting a card in the wrong place"),
  wasted_moves: gettext("Wasting moves"),
};
const MOST_MISTAKES = 4;

/**
 * The latest games, and as many before them.
 * @param {AccuracyPoint[]} points
 */
function halves(points) {
  const count = Math.min(RECENT, Math.ceil(points.length / 2));
  return [points.slice(-count), points.slice(-2 * count, -count)];
}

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
    const [recent, earlier] = halves(points);
    const count = recent.length;
    const latest =
      count > 1
        ? ngettext("Last %(count)s game", "Last %(count)s games", count)
        : gettext("Last game");
    const change = earlier.length ? Math.round(mean(recent) - mean(earlier)) : null;
    return h(
      "section",
      { class: "panel stack" },
      h("h2", {}, ngettext("Accuracy at %(count)s suit", "Accuracy at %(count)s suits", suits)),
      figures({
        [latest]: percent(mean(recent) / 100),
        [gettext("Trend")]:
          change === null
            ? "–"
            : h("span", { dir: "ltr" }, change < 0 ? "−" : "+", Math.abs(change)),
      }),
      h("div", { class: "accuracy-chart", dir: "ltr" }, ...points.slice(-CHARTED).map(bar)),
      mistakeTable(points.filter((point) => point.mistakes)),
    );
  });
}

/**
 * The commonest mistakes, and whether each is getting rarer.
 * @param {AccuracyPoint[]} points
 */
function mistakeTable(points) {
  const [recent, earlier] = halves(points);
  /** @type {(games: AccuracyPoint[], kind: string) => number} */
  const rate = (games, kind) =>
    games.reduce((sum, game) => sum + (game.mistakes?.[kind] ?? 0), 0) / games.length;
  const rows = Object.entries(MISTAKES)
    .map(([kind, name]) => ({ name, now: rate(recent, kind), before: rate(earlier, kind) }))
    .filter(({ now, before }) => now > 0 || before > 0)
    .sort((one, other) => other.now - one.now)
    .slice(0, MOST_MISTAKES);
  if (!rows.length) return null;
  /** @param {(typeof rows)[number]} row */
  const trend = ({ now, before }) =>
    now < before
      ? gettext("Rarer")
      : now > before
        ? gettext("More often")
        : earlier.length
          ? pgettext("how often", "The same")
          : "–";
  return dataTable(
    [
      { title: gettext("Mistake"), cell: ({ name }) => name },
      { title: pgettext("mistakes on average", "In a game"), cell: ({ now }) => decimal(now) },
      { title: gettext("Trend"), cell: trend },
    ],
    rows,
  );
}

/** @param {AccuracyPoint} point */
function bar({ game, accuracy, begun_at }) {
  const title = gettext("%(percent)s on %(date_and_time)s", {
    percent: percent(accuracy / 100),
    date_and_time: moment(begun_at),
  });
  const link = h("a", { href: `/games/${game}/coach`, title }, Math.round(accuracy));
  link.style.setProperty("--share", `${accuracy}%`);
  return link;
}

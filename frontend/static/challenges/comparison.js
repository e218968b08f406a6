/** Players side by side: their results, their split times, and their replays. */

import { commaList, faceDownCount, runsOfAll } from "../contests/phrases.js";
import { nameOf, place } from "../contests/widgets.js";
import { api } from "../net/api.js";
import { playerLink } from "../people/links.js";
import { mountReplay } from "../replay/viewer.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { resultTime, STATUS_NAMES } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";
import { attempt } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";
import { hasEnded } from "./summaries.js";

/**
 * @param {Standing[]} standings
 * @param {Player | null} me
 * @param {boolean} watchable whether replays may be linked to
 */
export function standingsTable(standings, me, watchable) {
  /** @type {(show: (entry: Standing) => string | number) => (entry: Standing) => string | number} */
  const begun = (show) => (entry) => (entry.game ? show(entry) : "–");
  /** @param {Standing} entry */
  const replay = (entry) =>
    hasEnded(entry) &&
    h(
      "a",
      {
        href: `/games/${entry.game}/replay`,
        "aria-label": gettext("Watch %(player)s", { player: entry.player }),
      },
      gettext("Watch"),
    );
  /** @type {import("../ui/lists.js").Column<Standing>[]} */
  const columns = [
    { title: gettext("Rank"), untitled: true, cell: place },
    {
      title: gettext("Player"),
      cell: (entry) => h("div", {}, nameOf(entry), ratingChange(entry)),
      class: "name",
    },
    { title: gettext("Result"), cell: outcome, class: "number" },
    {
      title: gettext("Moves"),
      cell: begun((entry) => entry.move_count),
      class: "number wide-only",
    },
    {
      title: gettext("Undos"),
      cell: begun((entry) => entry.undo_count),
      class: "number wide-only",
    },
    ...(watchable
      ? [{ title: gettext("Replay"), untitled: true, cell: replay, class: "number" }]
      : []),
  ];
  return dataTable(columns, standings, (entry) => entry.player_id === me?.id);
}

/** @param {Standing} entry */
function outcome({ status, elapsed_ms, runs, face_down }) {
  if (status === "won") return resultTime(elapsed_ms);
  if (status === "waiting") return gettext("Not begun");
  const hidden = faceDownCount(face_down).replaceAll(" ", "\u00a0");
  const progress = commaList([runsOfAll(runs), hidden]);
  return h("span", {}, STATUS_NAMES[status], h("small", { class: "below" }, progress));
}

/** @param {Standing} entry */
function ratingChange({ rating }) {
  if (!rating) return null;
  const change = rating.after - rating.before;
  const label = h("span", { class: "wide-only" }, gettext("Rating"), " ");
  const signed = `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
  return h(
    "small",
    { class: "below" },
    label,
    h("span", { dir: "ltr" }, `${rating.after}\u00a0(${signed})`),
  );
}

/**
 * A row for each run and a column for each player. The first to a run is marked.
 * @param {Split[]} splits
 */
export function splitsTable(splits) {
  /** @type {(split: Split, run: number) => Node | string} */
  const time = ({ runs_ms }, run) => {
    if (run >= runs_ms.length) return "–";
    const best = Math.min(...splits.map((split) => split.runs_ms[run] ?? Infinity));
    if (runs_ms[run] === best) return h("b", { class: "kept" }, resultTime(best));
    const behind = h(
      "small",
      { class: "muted", dir: "ltr" },
      `+${resultTime(runs_ms[run] - best)}`,
    );
    return h("span", {}, resultTime(runs_ms[run]), " ", behind);
  };
  /** @type {import("../ui/lists.js").Column<number>[]} */
  const columns = splits.map((split) => ({
    title: playerLink(split.player),
    cell: (run) => time(split, run),
    class: "number",
  }));
  const runs = [...Array(Math.max(...splits.map((split) => split.runs_ms.length))).keys()];
  const table = dataTable(
    [
      { title: pgettext("a completed suit, king to ace", "Run"), cell: (run) => run + 1 },
      ...columns,
    ],
    runs,
  );
  return h(
    "div",
    { class: "splits", tabindex: 0, role: "group", "aria-label": gettext("Splits") },
    table,
  );
}

/** Two replays at once. The arrow keys step both. */
export class Replays {
  element = h("section", { class: "replays", "aria-label": gettext("Replays"), hidden: true });
  /** @type {(import("../replay/viewer.js").Viewer | undefined)[]} */
  #viewers = [];

  /**
   * @param {Standing[]} entries two or more, whose games can be replayed
   * @param {Player | null} me
   */
  async open(entries, me) {
    const mine = entries.slice(1).find((entry) => entry.player_id === me?.id);
    const sides = [entries[0], mine ?? entries[1]].map((e, side) => this.#side(entries, e, side));
    const playBoth = () => {
      for (const viewer of this.#viewers) viewer?.play();
    };
    const both = button(gettext("Play both"), playBoth, { icon: "play" });
    fill(this.element, ...sides.map(({ element }) => element), both);
    this.element.hidden = false;
    await Promise.all(sides.map(({ load }) => load()));
    this.element.scrollIntoView({ block: "start" });
  }

  /**
   * @param {Standing[]} entries
   * @param {Standing} chosen
   * @param {number} side
   */
  #side(entries, chosen, side) {
    const table = h("div", { class: "replay-table" });
    const load = async () => {
      const replay = await api.get(`/games/${choice.value}/replay`);
      if (replay.id !== choice.value) return;
      this.#viewers[side]?.destroy();
      this.#viewers[side] = mountReplay(table, replay);
    };
    const choice = h(
      "select",
      {
        "aria-label": gettext("Player of replay %(number)s", { number: side + 1 }),
        onchange: () => attempt(load),
      },
      ...entries.map((e) =>
        h("option", { value: e.game, selected: e === chosen, dir: "auto" }, e.player),
      ),
    );
    return { element: h("div", { class: "stack" }, choice, table), load };
  }
}

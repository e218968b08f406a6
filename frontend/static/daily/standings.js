/** Everyone who tried a daily, won or not: how far they got, and the player's place among them. */

import { nameOf } from "../contests/widgets.js";
import { api } from "../net/api.js";
import { fill, h } from "../ui/dom.js";
import { resultTime, runCount, STATUS_NAMES } from "../ui/format.js";
import { dataTable, showPages } from "../ui/lists.js";
import { attempt } from "../ui/toast.js";
import { gettext, ngettext, pgettext } from "../ui/words.js";

const REFRESH_MS = 15_000;
const WON = 8;

/** @type {import("../ui/lists.js").Column<Entry>[]} */
const COLUMNS = [
  { title: pgettext("in a ranking", "Place"), cell: (entry) => entry.rank },
  { title: gettext("Player"), cell: (entry) => nameOf(entry), class: "name" },
  {
    title: gettext("Result"),
    cell: ({ status, elapsed_ms, runs, face_down }) =>
      status === "won"
        ? gettext("Won in %(time)s", { time: resultTime(elapsed_ms) })
        : // Translators: `runs` is a counted phrase, such as “3 runs”, and `count` is of cards.
          ngettext("%(runs)s, %(count)s face down", "%(runs)s, %(count)s face down", face_down, {
            runs: runCount(runs),
          }),
    class: "number",
  },
];

/** @param {Standings} standings */
function chart({ by_runs: counts, me }) {
  const bars = counts.map((count, runs) => {
    const bar = h("i");
    bar.style.setProperty("--share", String(count / Math.max(...counts)));
    const label = runs === WON ? STATUS_NAMES.won : runs;
    return h("div", { class: me?.runs === runs && "mine" }, count || "", bar, label);
  });
  const told = counts
    .map((count, runs) =>
      // Translators: how many attempts ended with that many finished runs.
      ngettext("%(attempts)s with %(count)s run", "%(attempts)s with %(count)s runs", runs, {
        attempts: count,
      }),
    )
    .join(", ");
  return h("div", { class: "field-chart", dir: "ltr", role: "img", "aria-label": told }, ...bars);
}

/**
 * @param {HTMLElement} container hidden while nobody has ended a game
 * @param {string} path of the daily
 * @param {(standings: Standings) => void} onChange
 * @param {AbortSignal} signal
 * @returns {() => Promise<void>} reads them again at once
 */
export function followStandings(container, path, onChange, signal) {
  const [summary, list] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  let shown = "";
  const mine = (/** @type {Entry} */ entry) => entry.player_id === document.body.dataset.player;
  /** @type {(() => Promise<void>) | undefined} */
  let reload;
  const open = async () => {
    reload = await showPages(
      list,
      `${path}/standings`,
      (rows) => dataTable(COLUMNS, rows, mine),
      "",
    );
  };
  const ontoggle = () => details.open && attempt(open);
  let requests = 0;
  const details = h("details", { ontoggle }, h("summary", {}, gettext("All places")), list);
  container.hidden = true;
  fill(container, h("h2", {}, gettext("Everyone who tried")), summary, details);

  async function refresh() {
    const request = ++requests;
    if (details.open) reload?.().catch(() => {});
    /** @type {Standings | null} */
    const standings = await api.get(`${path}/standings?limit=1`).catch(() => null);
    if (request !== requests || signal.aborted) return;
    if (!standings || JSON.stringify(standings) === shown) return;
    shown = JSON.stringify(standings);
    container.hidden = !standings.count;
    const told = ngettext(
      "%(count)s attempt, by the runs that they finished.",
      "%(count)s attempts, by the runs that they finished.",
      standings.count,
    );
    fill(summary, h("p", { class: "muted" }, told), chart(standings));
    onChange(standings);
  }

  refresh();
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return refresh;
}

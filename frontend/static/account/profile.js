/** The player's records and history. */

import { trendPanels } from "../coach/trend.js";
import { whyButton } from "../fair-play/ruling.js";
import { api } from "../net/api.js";
import { profilePath } from "../people/links.js";
import { showPuzzleRecord } from "../puzzles/record.js";
import { SUIT_COUNTS } from "../rules/cards.js";
import { figures, outcomeBadge, segmented } from "../ui/controls.js";
import { suitMarks } from "../ui/deal-marks.js";
import { byId, fill, h } from "../ui/dom.js";
import {
  dealName,
  isSealed,
  moment,
  percent,
  resultTime,
  STATUS_NAMES,
  suitCount,
} from "../ui/format.js";
import { dataTable, showPages } from "../ui/lists.js";
import { attempt } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";

/**
 * @typedef {object} Records
 * @property {number} suits
 * @property {number} games
 * @property {number} ended
 * @property {number} wins
 * @property {number} assisted_wins
 * @property {number | null} best_ms
 * @property {number | null} fewest_moves
 * @property {number} streak
 * @property {number} best_streak
 * @typedef {{suits: number | null, current: number, best: number}} Streak
 */

/** @param {Game} game */
function gameLink({ id, status, contest, deal }) {
  if (status === "playing")
    return h("a", { href: contest?.url ?? `/?game=${id}` }, gettext("Resume"));
  if (isSealed(deal) && contest) return h("a", { href: contest.url }, gettext("Results"));
  const replay = h("a", { href: `/games/${id}/replay` }, gettext("Replay"));
  return h(
    "span",
    { class: "row end" },
    h("a", { href: `/games/${id}/coach` }, gettext("Coach")),
    replay,
  );
}

/** @param {Game} game */
const outcome = (game) =>
  h(
    "span",
    { class: "row" },
    outcomeBadge(game),
    game.assisted && h("small", { class: "below" }, gettext("assisted")),
    (game.held || game.voided) && whyButton(game),
  );

/** @type {import("../ui/lists.js").Column<Game>[]} */
const HISTORY_COLUMNS = [
  {
    title: gettext("Game"),
    cell: (game) =>
      h("span", {}, dealName(game), h("small", { class: "below" }, suitCount(game.deal.suits))),
  },
  {
    title: pgettext("when a game began", "Begun"),
    cell: (game) => moment(game.created_at),
    class: "wide-only muted",
  },
  { title: gettext("Result"), cell: outcome },
  { title: gettext("Time"), cell: (game) => resultTime(game.elapsed_ms), class: "number" },
  { title: gettext("Moves"), cell: (game) => game.move_count, class: "number wide-only" },
  { title: gettext("Par"), cell: (game) => game.deal.par ?? "–", class: "number wide-only muted" },
  { title: gettext("Link"), untitled: true, cell: gameLink, class: "number" },
];

/** @type {(wins: number, games: number) => string} */
const winRate = (wins, games) => (games ? percent(wins / games) : "–");

/**
 * @param {Records} records
 * @param {Streak} [daily]
 */
function recordPanel(records, daily) {
  const { suits, games, ended, wins, assisted_wins: assisted, best_ms: best } = records;
  return h(
    "section",
    { class: "panel stack records", "aria-label": suitCount(suits) },
    h("header", { class: "row apart" }, h("h2", {}, suitCount(suits)), suitMarks(suits)),
    figures({
      [gettext("Games")]: games,
      [gettext("Wins")]: wins,
      [gettext("Win rate")]: winRate(wins, ended),
      [gettext("Best time")]: best === null ? "–" : resultTime(best),
      [gettext("Fewest moves")]: records.fewest_moves ?? "–",
      [gettext("Assisted wins")]: assisted,
      [gettext("Win streak")]: records.streak,
      [gettext("Best streak")]: records.best_streak,
      [gettext("Daily streak")]: daily?.current ?? 0,
    }),
  );
}

async function showRecords() {
  /** @type {[{records: Records[]}, {streaks: Streak[]}, Ratings]} */
  const [{ records }, { streaks }, ratings] = await Promise.all([
    api.get("/me/stats"),
    api.get("/me/streaks"),
    api.get(`${profilePath(document.body.dataset.name ?? "")}/ratings`),
  ]);
  /** @param {"ended" | "wins"} field */
  const total = (field) => records.reduce((sum, each) => sum + each[field], 0);
  const [best] = ratings.entries.sort((a, b) => b.rating - a.rating);
  fill(
    byId("lead"),
    figures({
      [gettext("Daily streak")]: streaks.find(({ suits }) => suits === null)?.current ?? 0,
      [gettext("Wins")]: total("wins"),
      [gettext("Win rate")]: winRate(total("wins"), total("ended")),
      [gettext("Rating")]: best?.rating ?? "–",
    }),
  );
  const panels = records.map((each) =>
    recordPanel(
      each,
      streaks.find(({ suits }) => suits === each.suits),
    ),
  );
  fill(byId("records"), ...panels);
}

async function showAccuracy() {
  const panels = trendPanels(await api.get("/me/accuracy"));
  fill(byId("accuracy"), ...panels);
  byId("accuracy").hidden = !panels.length;
}

const filter = { suits: "", status: "" };

/** @param {Partial<typeof filter>} changes */
function showHistory(changes) {
  const chosen = Object.entries(Object.assign(filter, changes)).filter(([, value]) => value);
  const path = `/me/games?limit=20&${new URLSearchParams(chosen)}`;
  return showPages(
    byId("history"),
    path,
    (rows) => dataTable(HISTORY_COLUMNS, rows),
    gettext("No games here yet."),
  );
}

/** @type {[string, string][]} */
const suitChoices = SUIT_COUNTS.map((suits) => [String(suits), suitCount(suits)]);
/** @type {[string, string][]} */
const resultChoices = [
  ["", gettext("Any result")],
  ["won", STATUS_NAMES.won],
  ["playing", gettext("Unfinished")],
];
fill(
  byId("filters"),
  segmented(gettext("Suits"), [["", pgettext("suit counts", "All")], ...suitChoices], "", (suits) =>
    showHistory({ suits }),
  ),
  segmented(gettext("Result"), resultChoices, "", (status) => showHistory({ status })),
);
attempt(showRecords);
attempt(showAccuracy);
attempt(async () => showPuzzleRecord(byId("puzzle-record"), await api.get("/me/puzzles")));
attempt(() => showHistory({}));

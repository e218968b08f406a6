/** The player's records and history. */

import { trendPanels } from "../coach/trend.js";
import { whyButton } from "../fair-play/ruling.js";
import { api } from "../net/api.js";
import { profilePath } from "../people/links.js";
import { SUIT_COUNTS } from "../rules/cards.js";
import { figures, outcomeBadge, segmented } from "../ui/controls.js";
import { suitMarks } from "../ui/deal-marks.js";
import { byId, fill, h } from "../ui/dom.js";
import { counted, dealName, isSealed, moment, resultTime } from "../ui/format.js";
import { dataTable, showPages } from "../ui/lists.js";
import { attempt } from "../ui/toast.js";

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
  if (status === "playing") return h("a", { href: contest?.url ?? `/?game=${id}` }, "Resume");
  if (isSealed(deal) && contest) return h("a", { href: contest.url }, "Results");
  const replay = h("a", { href: `/games/${id}/replay` }, "Replay");
  return h("span", { class: "row end" }, h("a", { href: `/games/${id}/coach` }, "Coach"), replay);
}

/** @param {Game} game */
const outcome = (game) =>
  h(
    "span",
    { class: "row" },
    outcomeBadge(game),
    game.assisted && h("small", { class: "below" }, "assisted"),
    (game.held || game.voided) && whyButton(game),
  );

/** @type {import("../ui/lists.js").Column<Game>[]} */
const HISTORY_COLUMNS = [
  {
    title: "Game",
    cell: (game) =>
      h(
        "span",
        {},
        dealName(game),
        h("small", { class: "below" }, counted(game.deal.suits, "suit")),
      ),
  },
  { title: "Begun", cell: (game) => moment(game.created_at), class: "wide-only muted" },
  { title: "Result", cell: outcome },
  { title: "Time", cell: (game) => resultTime(game.elapsed_ms), class: "number" },
  { title: "Moves", cell: (game) => game.move_count, class: "number wide-only" },
  { title: "Par", cell: (game) => game.deal.par ?? "–", class: "number wide-only muted" },
  { title: "Link", untitled: true, cell: gameLink, class: "number" },
];

/** @type {(wins: number, games: number) => string} */
const winRate = (wins, games) => (games ? `${Math.round((100 * wins) / games)}%` : "–");

/**
 * @param {Records} records
 * @param {Streak} [daily]
 */
function recordPanel(records, daily) {
  const { suits, games, ended, wins, assisted_wins: assisted, best_ms: best } = records;
  return h(
    "section",
    { class: "panel stack records", "aria-label": counted(suits, "suit") },
    h("header", { class: "row apart" }, h("h2", {}, counted(suits, "suit")), suitMarks(suits)),
    figures({
      Games: games,
      Wins: wins,
      "Win rate": winRate(wins, ended),
      "Best time": best === null ? "–" : resultTime(best),
      "Fewest moves": records.fewest_moves ?? "–",
      "Assisted wins": assisted,
      "Win streak": records.streak,
      "Best streak": records.best_streak,
      "Daily streak": daily?.current ?? 0,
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
      "Daily streak": streaks.find(({ suits }) => suits === null)?.current ?? 0,
      Wins: total("wins"),
      "Win rate": winRate(total("wins"), total("ended")),
      Rating: best?.rating ?? "–",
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
    "No games here yet.",
  );
}

/** @type {[string, string][]} */
const suitChoices = SUIT_COUNTS.map((suits) => [String(suits), counted(suits, "suit")]);
/** @type {[string, string][]} */
const resultChoices = [
  ["", "Any result"],
  ["won", "Won"],
  ["playing", "Unfinished"],
];
fill(
  byId("filters"),
  segmented("Suits", [["", "All"], ...suitChoices], "", (suits) => showHistory({ suits })),
  segmented("Result", resultChoices, "", (status) => showHistory({ status })),
);
attempt(showRecords);
attempt(showAccuracy);
attempt(() => showHistory({}));

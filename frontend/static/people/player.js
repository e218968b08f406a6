/** A player's public profile. */

import { api, patiently } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { figures, linkButton, outcomeBadge } from "../ui/controls.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { counted, dayName, resultTime } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";
import { profilePath } from "./links.js";
import { ratingChart } from "./rating-chart.js";

const main = byId("player");

/** @param {RatingLine} line */
const ratingPanel = (line) =>
  h(
    "section",
    { class: "panel stack" },
    h("h2", {}, counted(line.suits, "suit")),
    figures({
      Rating: `${line.rating}${line.provisional ? "?" : ""}`,
      Rank: `#${line.rank}`,
      "Won–lost": `${line.wins}–${line.losses}`,
    }),
    ratingChart(line),
  );

/** @param {Appearance} game */
function contestLink({ contest, suits, begun_at }) {
  const about = `${counted(suits, "suit")} · ${dayName(begun_at, "medium")}`;
  const link = h("a", { href: contest.url }, contest.title);
  return h("span", {}, link, h("small", { class: "below" }, about));
}

/** @param {Appearance} game */
function result(game) {
  const progress = game.status === "won" ? counted(game.move_count, "move") : `${game.runs}/8 runs`;
  const detail = [game.place && `#${game.place}`, progress].filter(Boolean).join(" · ");
  const badge = outcomeBadge(game, resultTime(game.elapsed_ms));
  return h("span", {}, badge, h("small", { class: "below" }, detail));
}

/** @type {import("../ui/lists.js").Column<Appearance>[]} */
const COLUMNS = [
  { title: "Contest", cell: contestLink },
  { title: "Result", cell: result },
  {
    title: "Replay",
    untitled: true,
    cell: ({ game, replay }) =>
      replay ? h("a", { href: `/games/${game}/replay` }, "Replay") : "Sealed",
    class: "number muted",
  },
];

/**
 * @param {Profile} profile
 * @param {Player} me
 */
async function record({ username }, me) {
  const path = `${profilePath(me.username)}/versus/${encodeURIComponent(username)}`;
  /** @type {HeadToHead} */
  const { wins, draws, losses } = await api.get(path);
  const title = `Head to head: ${wins} won, ${draws} tied, ${losses} lost`;
  return h("a", { href: path, title }, `${wins}–${losses}`);
}

async function show() {
  /** @type {[Profile, Player | null]} */
  const [profile, me] = await Promise.all([
    api.get(profilePath(main.dataset.name ?? "")),
    currentPlayer(),
  ]);
  const { username, bot, guest, ratings, streaks, contests } = profile;
  const mine = me?.id === profile.id;
  const streak = streaks.find(({ suits }) => suits === null);
  const kind = bot ? "A bot" : guest ? "A guest" : "A player";
  const challenge = username.includes(" ")
    ? "/race"
    : `/race?${new URLSearchParams({ opponent: username })}`;
  setText(byId("name"), username);
  setText(byId("since"), `${kind} since ${dayName(profile.joined_at)}`);
  fill(
    byId("action"),
    mine
      ? linkButton("My records", "/profile")
      : linkButton("Challenge", challenge, { class: "button primary", icon: "friend" }),
  );
  fill(
    byId("lead"),
    figures({
      "Daily streak": streak?.current ?? 0,
      "Best streak": streak?.best ?? 0,
      ...(me && !mine && { "You against them": await record(profile, me) }),
    }),
  );
  fill(byId("ratings"), ...ratings.map(ratingPanel));
  const none = h("p", { class: "empty" }, "No finished contests yet.");
  fill(
    byId("contests"),
    h("h2", {}, "Recent contests"),
    contests.length ? dataTable(COLUMNS, contests) : none,
  );
  byId("contests").hidden = false;
}

/** @param {Error} error */
const explain = ({ message }) =>
  fill(
    byId("lead"),
    h("p", {}, message, " ", h("a", { href: "/ladder" }, "Search for a player"), "."),
  );
patiently(show, explain).catch(explain);

/** A player's public profile. */

import { runsOfAll } from "../contests/phrases.js";
import { playerComplaintButton } from "../fair-play/complaint.js";
import { api, patiently } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { showPuzzleRecord } from "../puzzles/record.js";
import { figures, linkButton, outcomeBadge } from "../ui/controls.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { dayName, moveCount, resultTime, suitCount } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";
import { gettext, pgettext } from "../ui/words.js";
import { blockButton, isBlocked, unblockButton } from "./blocking.js";
import { profilePath } from "./links.js";
import { ratingChart } from "./rating-chart.js";

const main = byId("player");

/** @param {RatingLine} line */
const ratingPanel = (line) =>
  h(
    "section",
    { class: "panel stack" },
    h("h2", {}, suitCount(line.suits)),
    figures({
      [gettext("Rating")]: `${line.rating}${line.provisional ? "?" : ""}`,
      [gettext("Rank")]: gettext("#%(rank)s", { rank: line.rank }),
      [gettext("Won–lost")]: `${line.wins}–${line.losses}`,
    }),
    ratingChart(line),
  );

/** @param {Appearance} game */
function contestLink({ contest, suits, begun_at }) {
  const about = `${suitCount(suits)} · ${dayName(begun_at, "medium")}`;
  const link = h("a", { href: contest.url, dir: "auto" }, contest.title);
  return h("span", {}, link, h("small", { class: "below" }, about));
}

/** @param {Appearance} game */
function result(game) {
  const progress = game.status === "won" ? moveCount(game.move_count) : runsOfAll(game.runs);
  const detail = [game.place && gettext("#%(rank)s", { rank: game.place }), progress]
    .filter(Boolean)
    .join(" · ");
  const badge = outcomeBadge(game, resultTime(game.elapsed_ms));
  return h("span", {}, badge, h("small", { class: "below" }, detail));
}

/** @type {import("../ui/lists.js").Column<Appearance>[]} */
const COLUMNS = [
  { title: gettext("Contest"), cell: contestLink },
  { title: gettext("Result"), cell: result },
  {
    title: gettext("Replay"),
    untitled: true,
    cell: ({ game, replay }) =>
      replay ? h("a", { href: `/games/${game}/replay` }, gettext("Replay")) : gettext("Sealed"),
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
  const title = gettext("Head to head: %(wins)s won, %(draws)s tied, %(losses)s lost", {
    wins,
    draws,
    losses,
  });
  return h("a", { href: path, title, dir: "ltr" }, `${wins}–${losses}`);
}

/** @param {Profile} profile */
function since({ bot, guest, joined_at }) {
  const date = dayName(joined_at);
  if (bot) return gettext("A bot since %(date)s", { date });
  return guest
    ? gettext("A guest since %(date)s", { date })
    : gettext("A player since %(date)s", { date });
}

/**
 * @param {string} name
 * @param {boolean | null} blocked null for a visitor, who can block nobody
 */
function showPeace(name, blocked) {
  const look = { class: "button small" };
  const toggle = blocked ? unblockButton : blockButton;
  fill(
    byId("peace"),
    blocked !== null && toggle(name, () => showPeace(name, !blocked), look),
    playerComplaintButton(profilePath(name)),
  );
}

async function show() {
  /** @type {[Profile, Player | null]} */
  const [profile, me] = await Promise.all([
    api.get(profilePath(main.dataset.name ?? "")),
    currentPlayer(),
  ]);
  const { username, ratings, streaks, contests } = profile;
  const mine = me?.id === profile.id;
  const streak = streaks.find(({ suits }) => suits === null);
  const challenge = username.includes(" ")
    ? "/race"
    : `/race?${new URLSearchParams({ opponent: username })}`;
  setText(byId("name"), username);
  setText(byId("since"), since(profile));
  fill(
    byId("action"),
    mine
      ? linkButton(gettext("My records"), "/profile")
      : linkButton(pgettext("verb", "Challenge"), challenge, {
          class: "button primary",
          icon: "friend",
        }),
  );
  fill(
    byId("lead"),
    figures({
      [gettext("Daily streak")]: streak?.current ?? 0,
      [gettext("Best streak")]: streak?.best ?? 0,
      ...(me && !mine && { [gettext("You against them")]: await record(profile, me) }),
    }),
  );
  fill(byId("ratings"), ...ratings.map(ratingPanel));
  showPuzzleRecord(byId("puzzle-record"), profile.puzzles);
  const none = h("p", { class: "empty" }, gettext("No finished contests yet."));
  fill(
    byId("contests"),
    h("h2", {}, gettext("Recent contests")),
    contests.length ? dataTable(COLUMNS, contests) : none,
  );
  byId("contests").hidden = false;
  if (!(mine || username.includes(" "))) showPeace(username, me && (await isBlocked(username)));
}

/** @param {Error} error */
const explain = ({ message }) =>
  fill(
    byId("lead"),
    h("p", {}, message, " ", h("a", { href: "/ladder" }, gettext("Search for a player."))),
  );
patiently(show, explain).catch(explain);

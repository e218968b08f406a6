/** How a tournament stands, in words. */

import { inPoints } from "../contests/points.js";
import { clockTime, duration, moment, suitCount } from "../ui/format.js";
import { gettext, ngettext, pgettext } from "../ui/words.js";

/** A clock further off than this is shown as a date alone. */
const NEAR_MS = 3_600_000;

export const STATES = {
  open: pgettext("a contest's state", "Open"),
  running: pgettext("a contest's state", "Under way"),
  finished: pgettext("a contest's state", "Finished"),
  cancelled: pgettext("a contest's state", "Cancelled"),
};

/** @param {number} count */
export const roundCount = (count) => ngettext("%(count)s round", "%(count)s rounds", count);

/** @param {Pick<Tournament, "status">} tournament */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** @param {Tournament} tournament */
export const roundsBegun = ({ rounds }) =>
  rounds.filter(({ status }) => status === "running" || status === "finished");

/** @param {Tournament} tournament */
export const roundUnderWay = ({ rounds }) => rounds.find(({ status }) => status === "running");

/** @param {Tournament} tournament */
export const termsOf = ({
  suits,
  round_count,
  window,
  time_limit,
  undo,
  league,
  weekly,
  time_zone,
}) =>
  [
    suitCount(suits),
    roundCount(round_count),
    window
      ? gettext("%(duration)s a round", { duration: duration(window) })
      : pgettext("all play at once", "Live"),
    time_limit ? gettext("%(duration)s a game", { duration: duration(time_limit) }) : "",
    undo ? gettext("Undo allowed") : gettext("No undo"),
    league === "bots" ? gettext("For bots") : "",
    weekly ? gettext("Weekly, by %(time_zone)s time", { time_zone }) : "",
  ].filter(Boolean);

/**
 * @param {Tournament} tournament
 * @returns {{title: string, detail: string}}
 */
export function stageOf(tournament) {
  const { status, round, round_count, paused, delay, starts_at, next_round_at, mode } = tournament;
  const numbers = { round, rounds: round_count };
  const playing = roundUnderWay(tournament);
  if (status === "cancelled")
    return { title: STATES.cancelled, detail: gettext("No round was played.") };
  if (status === "finished") return resultOf(tournament);
  if (playing) {
    const ended = playing.standings.filter((entry) => entry.status !== "playing").length;
    const progress =
      mode === "race"
        ? ngettext(
            "%(count)s of %(players)s have finished.",
            "%(count)s of %(players)s have finished.",
            ended,
            { players: playing.standings.length },
          )
        : gettext("It is open until %(date_and_time)s.", {
            date_and_time: moment(playing.closes_at ?? ""),
          });
    const pause = paused ? gettext("There will be a pause after it.") : "";
    return {
      title: gettext("Round %(round)s of %(rounds)s", numbers),
      detail: `${progress} ${pause}`.trim(),
    };
  }
  if (paused) {
    const detail = gettext(
      "Round %(round)s of %(rounds)s follows when the organiser resumes.",
      numbers,
    );
    return { title: gettext("Paused"), detail };
  }
  if (delay) {
    const detail =
      delay === "deal"
        ? gettext("It is waiting for a deal that is proven winnable.")
        : gettext("It is waiting for someone to join.");
    return { title: gettext("Round %(round)s is delayed", { round }), detail };
  }
  if (status === "open") {
    const detail = starts_at
      ? gettext("It starts on %(date_and_time)s.", { date_and_time: moment(starts_at) })
      : gettext("It starts when the organiser says.");
    return { title: gettext("Lobby"), detail };
  }
  const detail =
    mode === "race"
      ? gettext("Round %(round)s of %(rounds)s begins by itself.", numbers)
      : gettext("Round %(round)s of %(rounds)s begins on %(date_and_time)s.", {
          ...numbers,
          date_and_time: moment(next_round_at ?? ""),
        });
  return { title: round === 1 ? gettext("Get set…") : pgettext("between rounds", "Break"), detail };
}

/** @param {Tournament} tournament */
function resultOf({ standings, round, round_count }) {
  const best = standings.filter(({ rank, points }) => rank === 1 && points);
  const early =
    round < round_count
      ? ngettext(
          "It was ended after %(count)s round.",
          "It was ended after %(count)s rounds.",
          round,
        )
      : "";
  const score = best.length
    ? // Translators: the place holds a counted phrase, such as “7½ points”.
      gettext("The top score is %(points)s.", { points: inPoints(best[0].points) })
    : gettext("Nobody scored.");
  return { title: winnersOf(best), detail: `${score} ${early}`.trim() };
}

/** @param {Total[]} best */
function winnersOf(best) {
  const [player, other] = best.map((total) => total.player);
  if (!best.length) return STATES.finished;
  if (best.length === 1) return gettext("%(player)s won", { player });
  if (best.length === 2) return gettext("%(player)s and %(other)s tied", { player, other });
  return ngettext("%(count)s player tied", "%(count)s players tied", best.length);
}

/**
 * The countdown to the next round, or the time left in this one.
 * @param {Tournament} tournament
 * @param {(instant: string) => number} msUntil
 */
export function clockOf(tournament, msUntil) {
  const closes = roundUnderWay(tournament)?.closes_at;
  const next = closes ?? tournament.next_round_at;
  const ms = next ? msUntil(next) : Infinity;
  if (ms > NEAR_MS) return "";
  if (closes) return gettext("%(time)s left", { time: clockTime(ms) });
  return ms <= 10_000 ? String(Math.max(1, Math.ceil(ms / 1000))) : clockTime(ms + 999);
}

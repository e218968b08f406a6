/** How a tournament stands, in words. */

import { inPoints } from "../contests/points.js";
import { clockTime, counted, duration, moment } from "../ui/format.js";

/** A clock further off than this is shown as a date alone. */
const NEAR_MS = 3_600_000;

/** @param {Pick<Tournament, "status">} tournament */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** @param {Tournament} tournament */
export const roundsBegun = ({ rounds }) =>
  rounds.filter(({ status }) => status === "running" || status === "finished");

/** @param {Tournament} tournament */
export const roundUnderWay = ({ rounds }) => rounds.find(({ status }) => status === "running");

/** @param {Tournament} tournament */
export const takesEntrants = (tournament) =>
  tournament.rounds.some(
    ({ status }) => status === "open" || (status === "running" && tournament.mode === "async"),
  );

/** @param {Tournament} tournament */
export const termsOf = ({ suits, round_count, window, time_limit, undo, league, weekly }) =>
  [
    counted(suits, "suit"),
    counted(round_count, "round"),
    window ? `${duration(window)} a round` : "Live",
    time_limit ? `${duration(time_limit)} a game` : "",
    undo ? "Undo allowed" : "No undo",
    league === "bots" ? "For bots" : "",
    weekly ? "Weekly" : "",
  ].filter(Boolean);

/**
 * @param {Tournament} tournament
 * @returns {{title: string, detail: string}}
 */
export function stageOf(tournament) {
  const { status, round, round_count, paused, delay, starts_at, next_round_at, mode } = tournament;
  const name = `Round ${round} of ${round_count}`;
  const playing = roundUnderWay(tournament);
  if (status === "cancelled") return { title: "Cancelled", detail: "No round was played." };
  if (status === "finished") return resultOf(tournament);
  if (playing) {
    const ended = playing.standings.filter((entry) => entry.status !== "playing").length;
    const progress =
      mode === "race"
        ? `${ended} of ${playing.standings.length} have finished.`
        : `It is open until ${moment(playing.closes_at ?? "")}.`;
    return { title: name, detail: progress + (paused ? " There will be a pause after it." : "") };
  }
  if (paused) return { title: "Paused", detail: `${name} follows when the organiser resumes.` };
  if (delay) {
    const cause = delay === "deal" ? "a deal that is proven winnable" : "someone to join";
    return { title: `Round ${round} is delayed`, detail: `It is waiting for ${cause}.` };
  }
  if (status === "open") {
    const when = starts_at ? `on ${moment(starts_at)}` : "when the organiser says";
    return { title: "Lobby", detail: `It starts ${when}.` };
  }
  const when = mode === "race" ? "by itself" : `on ${moment(next_round_at ?? "")}`;
  return { title: round === 1 ? "Get set…" : "Break", detail: `${name} begins ${when}.` };
}

/** @param {Tournament} tournament */
function resultOf({ standings, round, round_count }) {
  const best = standings.filter(({ rank, points }) => rank === 1 && points);
  const early = round < round_count ? ` It was ended after ${counted(round, "round")}.` : "";
  if (!best.length) return { title: "Finished", detail: `Nobody scored.${early}` };
  const names =
    best.length > 2 ? `${best.length} players` : best.map((e) => e.player).join(" and ");
  const title = `${names} ${best.length > 1 ? "tied" : "won"}`;
  return { title, detail: `The top score is ${inPoints(best[0].points)}.${early}` };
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
  if (closes) return `${clockTime(ms)} left`;
  return ms <= 10_000 ? String(Math.max(1, Math.ceil(ms / 1000))) : clockTime(ms + 999);
}

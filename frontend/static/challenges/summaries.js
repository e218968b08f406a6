/** A challenge in words, for its players and for those who watch. */

import { clockTime, duration, listOf, moment, suitCount } from "../ui/format.js";
import { gettext, ngettext } from "../ui/words.js";

/** @typedef {{title: string, detail: string}} Summary */

/** @type {(challenge: Challenge, me: Player | null) => Standing | undefined} */
export const entryOf = ({ standings }, me) => standings.find((e) => e.player_id === me?.id);

/** @param {Pick<Entry, "status">} entry */
export const hasEnded = ({ status }) => status !== "waiting" && status !== "playing";

/** @type {(list: Absentee[], me: Player | null) => boolean} */
export const isAmong = (list, me) => list.some(({ player_id }) => player_id === me?.id);

/**
 * Whether somebody with the link could still take a seat.
 * @param {Challenge} challenge
 */
export const hasRoom = ({ standings, invited, struck, seats, status, starts_at, origin }) =>
  status === "open" &&
  !starts_at &&
  origin !== "pairing" &&
  standings.length + invited.length + struck.length < seats;

/** @param {{player: string}[]} entries */
export const namesOf = (entries) => listed(entries.map(({ player }) => player));

/** @param {string[]} names */
export function listed(names) {
  if (names.length <= 3) return listOf(names);
  const [first, second] = names;
  return ngettext(
    "%(first)s, %(second)s and %(count)s other",
    "%(first)s, %(second)s and %(count)s others",
    names.length - 2,
    { first, second },
  );
}

/** @param {Challenge} challenge */
export function termsOf({ deal: { suits, number }, ranked, rated, undo, time_limit: limit }) {
  // Translators: a friendly is a match on a deal that may be known, so it is not ranked.
  const friendly = number
    ? gettext("Friendly on deal #%(number)s", { number })
    : gettext("Friendly");
  return [
    suitCount(suits),
    ranked ? gettext("Sealed deal") : friendly,
    rated ? gettext("Rated") : gettext("Unrated"),
    undo ? gettext("Undo allowed") : gettext("No undo"),
    ...(limit ? [duration(limit)] : []),
  ];
}

/** @param {unknown[]} parts whole sentences, or something false in place of one */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/**
 * How it ended, in the server's words, or how it stands.
 * @param {Challenge} challenge
 * @param {Player | null} me
 * @returns {Summary}
 */
export function summaryOf(challenge, me) {
  const { outcome } = challenge;
  if (!outcome) return friendsSoFar(challenge, me) ?? soFar(challenge, me);
  return {
    title: (outcome.player_id === me?.id && outcome.own_title) || outcome.title,
    detail: sentences(outcome.detail, stillPlaying(challenge)),
  };
}

/** @param {Challenge} challenge */
function stillPlaying({ standings }) {
  const players = namesOf(standings.filter((entry) => entry.status === "playing"));
  return players && gettext("Still playing: %(players)s.", { players });
}

/**
 * A link on an open deal, where each friend has a match of their own against the sender.
 * @type {(challenge: Challenge, me: Player | null) => Summary | null}
 */
function friendsSoFar(challenge, me) {
  const { standings, host, verdict_titles: titles } = challenge;
  const sender = standings.find((entry) => entry.player_id === host);
  const friends = standings.filter((entry) => entry.verdict);
  const mine = entryOf(challenge, me);
  if (!sender || !titles) return null;
  if (mine?.verdict) {
    const feats = { mine: mine.feat ?? "", player: sender.player, theirs: sender.feat ?? "" };
    // Translators: mine and theirs are results, such as “4:07.3 and 120 moves”.
    const detail = gettext("You: %(mine)s. %(player)s: %(theirs)s.", feats);
    return { title: titles[mine.verdict], detail };
  }
  const ahead = friends.filter((entry) => entry.verdict === "won");
  const played = ngettext("%(count)s friend played.", "%(count)s friends played.", friends.length);
  return {
    title: mine === sender ? whoBeatMe(ahead) : whoBeat(sender.player, ahead),
    detail: sentences(played, linkLife(challenge)),
  };
}

/** @param {Standing[]} ahead */
function whoBeatMe(ahead) {
  if (!ahead.length) return gettext("Nobody has beaten you");
  return ahead.length > 1
    ? gettext("%(players)s beat you", { players: namesOf(ahead) })
    : gettext("%(player)s beat you", { player: ahead[0].player });
}

/** @type {(rival: string, ahead: Standing[]) => string} */
function whoBeat(rival, ahead) {
  if (!ahead.length) return gettext("Nobody has beaten %(rival)s", { rival });
  return ahead.length > 1
    ? gettext("%(players)s beat %(rival)s", { players: namesOf(ahead), rival })
    : gettext("%(player)s beat %(rival)s", { player: ahead[0].player, rival });
}

/** @param {Challenge} challenge */
function linkLife(challenge) {
  const date = moment(challenge.closes_at ?? "");
  return hasRoom(challenge)
    ? gettext("The link is open until %(date)s.", { date })
    : gettext("It closes by %(date)s.", { date });
}

/** @type {(challenge: Challenge, me: Player | null) => Summary} */
function soFar(challenge, me) {
  const { standings, invited, mode, origin, status } = challenge;
  const players = namesOf([...standings.filter((entry) => !entry.game), ...invited]);
  const unpaired = origin === "pairing" && status === "open";
  const detail = sentences(
    stillPlaying(challenge),
    players && gettext("Yet to begin: %(players)s.", { players }),
    unpaired &&
      gettext(
        "Whoever asks next plays this deal, and the rated result arrives under “Play with others”.",
      ),
    mode === "async" && linkLife(challenge),
  );
  return {
    title: whoLeads(
      standings.filter((entry) => entry.game),
      me,
    ),
    detail,
  };
}

/** @type {(played: Standing[], me: Player | null) => string} */
function whoLeads(played, me) {
  if (!played.length) return gettext("Nobody has played yet");
  if (played.length < 2) return gettext("Waiting for a rival");
  if (played[1].rank === 1) return gettext("Level so far");
  const [{ player, player_id, held }] = played;
  if (player_id === me?.id)
    return held ? gettext("You lead, subject to review") : gettext("You lead");
  return held
    ? gettext("%(player)s leads, subject to review", { player })
    : gettext("%(player)s leads", { player });
}

/**
 * The countdown for whoever has left a race and is next to run out of time, if anyone has.
 * @param {Challenge} challenge
 * @param {(instant: string) => number} msUntil
 */
export function absenceOf({ standings }, msUntil) {
  const gone = standings.flatMap(({ player, expires_at }) =>
    expires_at ? [{ player, ms: msUntil(expires_at) }] : [],
  );
  const [first] = gone.sort((a, b) => a.ms - b.ms);
  if (!first) return "";
  return gettext("%(player)s has left. Their game ends in %(time)s, unless they come back.", {
    player: first.player,
    time: clockTime(first.ms + 999),
  });
}

/**
 * Who is missing from the standings and why, and what an operator's decisions mean for them.
 * @param {Challenge} challenge
 * @param {Player | null} [me]
 */
export function notesOn(challenge, me = null) {
  const { standings, struck, declined, rated, status, decided } = challenge;
  const held = namesOf(standings.filter((entry) => entry.held));
  const unapplied =
    rated && (decided || status === "finished") && !standings.some((entry) => entry.rating);
  const gone = namesOf(struck);
  const limitMs = challenge.mode === "race" ? 1000 * (challenge.time_limit ?? 0) : 0;
  const absent = namesOf(standings.filter((e) => e.status === "expired" && e.elapsed_ms < limitMs));
  const refused = status !== "cancelled" && namesOf(declined);
  return sentences(
    seatNote(challenge, me),
    refused &&
      (declined.length > 1
        ? gettext("%(players)s declined.", { players: refused })
        : gettext("%(player)s declined.", { player: refused })),
    absent && gettext("Away for two minutes, which ends a game: %(players)s.", { players: absent }),
    held && gettext("Waiting for an operator’s review: %(players)s.", { players: held }),
    gone && gettext("An operator struck %(players)s from the standings.", { players: gone }),
    unapplied &&
      (held
        ? gettext("Ratings change once the winner is approved.")
        : gettext("Ratings are unchanged.")),
  );
}

/**
 * Why someone who is looking at a challenge has no seat in it, where they might expect one.
 * @type {(challenge: Challenge, me: Player | null) => string}
 */
export function seatNote(challenge, me) {
  if (isAmong(challenge.removed, me)) return gettext("The host has removed you from this race.");
  if (!isAmong(challenge.dropped, me)) return "";
  return gettext("The host started the race while you were away, so you lost your seat.");
}

/**
 * Whether the viewer is not logged in to an account, and so may be someone who is invited.
 * @type {(challenge: Challenge, me: Player | null) => boolean}
 */
export const mayBeInvited = (challenge, me) =>
  ["open", "running"].includes(challenge.status) &&
  challenge.invited.length > 0 &&
  (me?.guest ?? true) &&
  !isAmong([...challenge.standings, ...challenge.invited], me);

/** @param {Challenge} challenge */
export const keptSeats = ({ invited }) =>
  invited.length > 1
    ? gettext("Seats are kept for %(players)s.", { players: namesOf(invited) })
    : gettext("A seat is kept for %(player)s.", { player: namesOf(invited) });

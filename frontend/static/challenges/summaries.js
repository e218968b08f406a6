/** A challenge in words, for its players and for those who watch. */

import { counted, duration, moment, resultTime } from "../ui/format.js";

export const UNDER_REVIEW = "subject to review";

/** @typedef {{title: string, detail: string}} Summary */

/** @type {(challenge: Challenge, me: Player | null) => Standing | undefined} */
export const entryOf = ({ standings }, me) => standings.find((e) => e.player_id === me?.id);

/** @param {Pick<Entry, "status">} entry */
export const hasEnded = ({ status }) => status !== "waiting" && status !== "playing";

/** @param {Pick<Challenge, "mode">} challenge */
export const kindOf = ({ mode }) => (mode === "race" ? "race" : "challenge");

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
  const shown = names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} others`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** @param {Challenge} challenge */
export function termsOf({ deal, ranked, rated, undo, time_limit: limit }) {
  return [
    counted(deal.suits, "suit"),
    ranked ? "Sealed deal" : `Friendly${deal.number ? ` on deal #${deal.number}` : ""}`,
    rated ? "Rated" : "Unrated",
    undo ? "Undo allowed" : "No undo",
    ...(limit ? [duration(limit)] : []),
  ];
}

/** @param {Standing} entry */
export const featOf = ({ status, elapsed_ms, move_count, runs, face_down, assisted }) =>
  (status === "won"
    ? `${resultTime(elapsed_ms)} and ${counted(move_count, "move")}`
    : `${counted(runs, "run")} and ${counted(face_down, "card")} face down`) +
  (assisted ? " (assisted)" : "");

/**
 * How it ended, or how it stands.
 * @param {Challenge} challenge
 * @param {Player | null} me
 * @returns {Summary}
 */
export function summaryOf(challenge, me) {
  if (challenge.status === "cancelled") return cancellation(challenge);
  if (challenge.status === "finished" || challenge.decided) return result(challenge, me);
  return friendsSoFar(challenge, me) ?? soFar(challenge, me);
}

/** @type {(challenge: Challenge) => Summary} */
function cancellation(challenge) {
  const { origin, declined } = challenge;
  const paired = origin === "pairing";
  const detail = {
    left: paired ? "A player left before the start." : "Everyone left before it began.",
    declined: `${namesOf(declined) || "The invited player"} declined.`,
    not_begun: paired ? "A player did not turn up." : "It did not begin within an hour.",
  }[challenge.cancellation ?? "left"];
  return { title: `This ${kindOf(challenge)} was cancelled`, detail };
}

/** @type {(challenge: Challenge, me: Player | null) => Summary} */
function result({ standings, decided: winner, forfeit, struck }, me) {
  const played = standings.filter((entry) => entry.game);
  const [leader] = played;
  if (winner) {
    const how = leader.status === "won" ? "Solved in" : "Nobody solved it. The furthest got to";
    const ending = leader.held ? `, ${UNDER_REVIEW}` : "";
    const title =
      leader.player_id === me?.id ? `You win${ending || "!"}` : `${winner} wins${ending}`;
    const playing = namesOf(played.filter((entry) => entry.status === "playing"));
    const rest = playing && ` Still playing: ${playing}.`;
    return { title, detail: `${how} ${featOf(leader)}.${rest}` };
  }
  if (forfeit) {
    const title = forfeit === me?.username ? "You forfeited" : `${forfeit} forfeited`;
    return { title, detail: "The game was not begun within 24 hours, so it is rated as a loss." };
  }
  if (played.length < 2) {
    const few = leader ? `Only ${leader.player} played.` : "Nobody played.";
    return { title: "No winner", detail: struck.length ? "Too few results are left." : few };
  }
  if (!played.some((entry) => entry.move_count)) {
    return { title: "No winner", detail: "Nobody made a move." };
  }
  const level = played.filter((entry) => entry.rank === 1).map((entry) => entry.player);
  const unsolved = leader.status === "won" ? "" : "Nobody solved it. ";
  return { title: "A tie", detail: `${unsolved}${listed(level)} are level on ${featOf(leader)}.` };
}

/**
 * A link on an open deal, where each friend has a match of their own against the sender.
 * @type {(challenge: Challenge, me: Player | null) => Summary | null}
 */
function friendsSoFar(challenge, me) {
  const { standings, host } = challenge;
  const sender = standings.find((entry) => entry.player_id === host);
  const friends = standings.filter((entry) => entry.verdict);
  const mine = entryOf(challenge, me);
  if (!sender || !friends.length) return null;
  if (mine?.verdict) {
    const { player } = sender;
    const titles = {
      won: `You beat ${player}!`,
      lost: `${player} beat you`,
      tied: `You tied with ${player}`,
    };
    return {
      title: titles[mine.verdict],
      detail: `You: ${featOf(mine)}. ${player}: ${featOf(sender)}.`,
    };
  }
  const ahead = friends.filter((entry) => entry.verdict === "won");
  const whom = mine === sender ? "you" : sender.player;
  return {
    title: ahead.length ? `${namesOf(ahead)} beat ${whom}` : `Nobody has beaten ${whom}`,
    detail: `${counted(friends.length, "friend")} played. ${linkLife(challenge)}`,
  };
}

/** @param {Challenge} challenge */
function linkLife(challenge) {
  const until = moment(challenge.closes_at ?? "");
  return hasRoom(challenge) ? `The link is open until ${until}.` : `It closes by ${until}.`;
}

/** @type {(challenge: Challenge, me: Player | null) => Summary} */
function soFar(challenge, me) {
  const { standings, invited, mode, origin, status } = challenge;
  const played = standings.filter((entry) => entry.game);
  const ahead = played.filter((entry) => entry.rank === 1);
  const playing = namesOf(played.filter((entry) => entry.status === "playing"));
  const awaited = namesOf([...standings.filter((entry) => !entry.game), ...invited]);
  const unpaired = origin === "pairing" && status === "open";
  let title = played.length ? "Waiting for a rival" : "Nobody has played yet";
  if (played.length > 1 && ahead.length > 1) title = "Level so far";
  else if (played.length > 1) {
    title = ahead[0].player_id === me?.id ? "You lead" : `${ahead[0].player} leads`;
    if (ahead[0].held) title += `, ${UNDER_REVIEW}`;
  }
  const detail = [
    playing && `Still playing: ${playing}.`,
    awaited && `Yet to begin: ${awaited}.`,
    unpaired && "Whoever asks next plays this deal, and the rated result arrives under Race.",
    mode === "async" && linkLife(challenge),
  ];
  return { title, detail: detail.filter(Boolean).join(" ") };
}

/**
 * Who is missing from the standings and why, and what an operator's decisions mean for them.
 * @param {Challenge} challenge
 * @param {Player | null} [me]
 */
export function notesOn(challenge, me = null) {
  const { standings, struck, declined, rated, status, decided } = challenge;
  const held = standings.filter((entry) => entry.held).map((entry) => entry.player);
  const unapplied =
    rated && (decided || status === "finished") && !standings.some((entry) => entry.rating);
  const gone = namesOf(struck);
  const refused = status !== "cancelled" && namesOf(declined);
  return [
    seatNote(challenge, me),
    refused && `${refused} declined.`,
    held.length > 0 && `Waiting for an operator’s review: ${listed(held)}.`,
    gone && `An operator struck ${gone} from the standings.`,
    unapplied &&
      (held.length ? "Ratings change once the winner is approved." : "Ratings are unchanged."),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Why someone who is looking at a challenge has no seat in it, where they might expect one.
 * @type {(challenge: Challenge, me: Player | null) => string}
 */
export function seatNote(challenge, me) {
  if (isAmong(challenge.removed, me)) return "The host has removed you from this race.";
  if (!isAmong(challenge.dropped, me)) return "";
  return "The host started the race while you were away, so you lost your seat.";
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
  `${invited.length > 1 ? "Seats are" : "A seat is"} kept for ${namesOf(invited)}.`;

/** Sends attempts. A solve is kept in the browser until the server has it. */

import { ApiError, api } from "../net/api.js";
import { ensurePlayer, lastPlayer } from "../net/session.js";
import { store, stored, storedUnder } from "../ui/storage.js";

const UNSENT = "puzzle-unsent:";
/** Pairs of a puzzle and the first player who was given its answer in this browser. */
const ANSWERED = "puzzles-answered";
const ANSWERED_KEPT = 200;

/** @returns {[string, string][]} */
const answered = () => stored(ANSWERED) ?? [];

/**
 * @param {string} id
 * @returns {{moves: string[]} | null}
 */
function ownSolve(id) {
  const solve = stored(UNSENT + id);
  return solve && [null, lastPlayer()?.id].includes(solve.owner) ? solve : null;
}

/** @param {string} player the id of one who has been deleted */
export function forgetAttemptsOf(player) {
  for (const id of storedUnder(UNSENT)) {
    if (stored(UNSENT + id)?.owner === player) store(UNSENT + id, null);
  }
  // That an answer was seen here still counts.
  store(
    ANSWERED,
    answered().map(([id, by]) => [id, by === player ? "deleted" : by]),
  );
}

/**
 * @param {string} id the puzzle's
 * @param {string[]} line none gives up, unless a solve has yet to be sent
 * @returns {Promise<PuzzleAttempt>}
 */
export async function sendAttempt(id, line) {
  const moves = line.length ? line : (ownSolve(id)?.moves ?? []);
  if (moves.length) store(UNSENT + id, { owner: lastPlayer()?.id ?? null, moves });
  const player = await ensurePlayer();
  const first = new Map(answered()).get(id);
  try {
    const seen = first !== undefined && first !== player.id;
    const judged = await api.post(`/puzzles/${id}/attempts`, { moves, seen });
    if (!first) store(ANSWERED, [...answered(), [id, player.id]].slice(-ANSWERED_KEPT));
    store(UNSENT + id, null);
    return judged;
  } catch (error) {
    const mayPass = error instanceof ApiError && (error.passing || error.status === 401);
    if (!mayPass) store(UNSENT + id, null);
    throw error;
  }
}

/** Never rejects: what fails is kept for the next time. Another player's solves wait for them. */
export async function sendUnsent() {
  for (const id of storedUnder(UNSENT)) {
    if (ownSolve(id)) await sendAttempt(id, []).catch(() => {});
  }
}

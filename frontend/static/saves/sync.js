/**
 * Brings one saved practice game and the server's game level, a request at a time. Every request is
 * harmless if it is repeated, so any tab may make it. No move is ever dropped: moves that do not fit
 * the server's game are given a game of their own, which is called a fork.
 */

import { ApiError, api, createsOnce } from "../net/api.js";
import { freshPlayer } from "../net/session.js";
import { store } from "../ui/storage.js";
import { toast } from "../ui/toast.js";
import { gettext } from "../ui/words.js";
import { amend, isUnsent, load, PLAYED } from "./saves.js";

/** The most moves that the server takes in one list. */
const LONGEST_LIST = 1000;
const FORKED = gettext(
  "This game was also played somewhere else. Your moves here are kept as a game of their own.",
);

/** @param {Save} save */
export const isLevel = (save) =>
  !isUnsent(save) && save.receipt.game?.move_count === save.receipt.synced;

/**
 * Makes the next request. For a game that seems level, that is to ask how it stands.
 * @param {Save} save
 */
export async function advance(save) {
  const { played, receipt } = save;
  const { game, synced } = receipt;
  if (!game) return create(save, 0);
  try {
    if (game.move_count !== synced && synced === played.moves.length)
      return await compare(save, game.id);
    if (synced < played.moves.length) return await submit(save, game);
    const path = `/games/${game.id}`;
    amend(save, { game: await (isUnsent(save) ? api.post(`${path}/resign`) : api.get(path)) });
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 404)) throw error;
    // The game is gone, as after a restored backup, unless it is the player who has changed.
    if ((await freshPlayer())?.id === receipt.owner) await create(save, receipt.forks + 1);
  }
}

/**
 * @param {Save} save
 * @param {number} forks
 * @param {{game: string, after: number}} [from] an assisted game to copy the first moves of
 */
async function create(save, forks, from) {
  const { seed, source } = save.played;
  const { suits, number, position } = seed;
  const deal = number ? { suits, number } : position ? { position } : { game: source };
  const game = await createsOnce("/games", `${save.key}/${forks}`)(from ?? deal);
  amend(save, { game, forks, synced: from?.after ?? 0 });
}

/**
 * @param {Save} save
 * @param {Game} game
 */
async function submit(save, { id, elapsed_ms, clock_running }) {
  const after = save.receipt.synced;
  const moves = save.played.moves.slice(after, after + LONGEST_LIST);
  // The server refuses to set a clock back, and a program may have run this one on.
  const least = clock_running ? 0 : elapsed_ms;
  const times_ms = save.played.times
    .slice(after, after + moves.length)
    .map((ms) => Math.max(ms, least));
  try {
    const game = await api.post(`/games/${id}/moves`, { after, moves, times_ms });
    amend(save, { game, synced: after + moves.length });
  } catch (error) {
    if (!(error instanceof ApiError && [400, 409].includes(error.status))) throw error;
    await compare(save, id);
    const now = load(save.key)?.receipt;
    const same = now?.synced === after && now.game?.id === id && now.game.elapsed_ms === elapsed_ms;
    if (same && error.status === 400) throw error;
  }
}

/**
 * Reads the server's moves. It may have more of ours than we knew, or fewer, or someone else's.
 * @param {Save} save
 * @param {string} id
 */
async function compare(save, id) {
  /** @type {Game} */
  const game = await api.get(`/games/${id}`);
  const after = Math.min(save.receipt.synced, game.move_count);
  /** @type {Log} */
  const log = await api.get(`/games/${id}/moves?after=${after}`);
  const theirs = log.moves.slice(0, game.move_count - after);
  const played = load(save.key)?.played;
  if (!played) return;
  const differs = theirs.findIndex((move, index) => move !== played.moves[after + index]);
  const shared = differs < 0 ? game.move_count : after + differs;
  if (shared === played.moves.length) {
    const moves = [...played.moves, ...theirs.slice(shared - after)];
    const times = [...played.times, ...log.times_ms.slice(shared - after, theirs.length)];
    if (differs >= 0) store(PLAYED + save.key, { ...played, moves, times });
    amend(save, { game, synced: game.move_count });
  } else if (differs < 0 && game.status === "playing") {
    amend(save, { game, synced: shared });
  } else {
    const from = game.assisted && shared ? { game: id, after: shared } : undefined;
    await create(save, save.receipt.forks + 1, from);
    toast(FORKED);
  }
}

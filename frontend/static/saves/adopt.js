/** Makes a save of a practice game that was begun on the server, or on another device. */

import { playOut } from "../game/reconcile.js";
import { api } from "../net/api.js";
import { lastPlayer } from "../net/session.js";
import { begin } from "../rules/rules.js";
import { layOut } from "../rules/shuffle.js";
import { store, stored } from "../ui/storage.js";
import { add, CLOCK, QUEUED, saveOf } from "./saves.js";

/**
 * Moves that a page of format 1 left unsent are taken along.
 * @param {Game} game
 * @returns {Promise<Save>}
 */
export async function adopt(game) {
  /** @type {Log} */
  const log = game.move_count
    ? await api.get(`/games/${game.id}/moves`)
    : { moves: [], times_ms: [] };
  const known = saveOf(game.id);
  if (known) return known;
  const { suits, number, secret, position } = game.deal;
  const seed = { suits, number, secret, position };
  /** @type {{confirmed: Progress, pending: string[]} | null} */
  const left = stored(QUEUED + game.id);
  const synced = Math.min(
    log.moves.length,
    left?.pending.length ? left.confirmed.moveCount : Infinity,
  );
  const wanted = [...log.moves.slice(0, synced), ...(left?.pending ?? [])];
  const moves = wanted.slice(0, playOut(begin(layOut(seed)), wanted).length - 1);
  const ms = game.clock_running ? (log.times_ms.at(-1) ?? 0) : game.elapsed_ms;
  const times = moves.map((_, index) => log.times_ms[index] ?? ms);
  const save = add(
    { seed, source: game.id, moves, times, resigned: false },
    { owner: lastPlayer()?.id ?? null, game, synced, forks: 0 },
  );
  store(CLOCK + save.key, { ms, paused: false });
  store(QUEUED + game.id, null);
  return save;
}

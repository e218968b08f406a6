/** Delivers the moves that a closed tab left in a game's queue, whichever page is open now. */

import { MoveQueue } from "../game/queue.js";
import { ApiError, api, unless } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { store, stored, storedUnder } from "../ui/storage.js";
import { toast } from "../ui/toast.js";
import { adopt } from "./adopt.js";
import { outbox } from "./outbox.js";
import { QUEUED } from "./saves.js";

const LEAST_RETRY_MS = 3000;
let retry = 0;

/** What fails stays stored, and is sent again if the failure may pass. */
export async function deliverLeftMoves() {
  for (const id of storedUnder(QUEUED).filter((id) => stored(QUEUED + id)?.pending?.length)) {
    try {
      if (await currentPlayer()) await deliver(id);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.passing) continue;
      clearTimeout(retry);
      retry = window.setTimeout(deliverLeftMoves, Math.max(error.retryMs, LEAST_RETRY_MS));
    }
  }
}

/** @param {string} id */
async function deliver(id) {
  /** @type {Game | null} */
  const game = await unless([404], api.get(`/games/${id}`));
  if (!game) return store(QUEUED + id, null);
  if (!game.contest) return adopt(game).then(() => outbox.send());
  if (document.querySelector(`[data-game="${id}"]`)) return;
  const queue = new MoveQueue(game);
  if (queue.lostStoredMoves) toast(queue.lossNote);
  while (queue.pending.length) {
    const after = queue.confirmed.moveCount;
    queue.receive(await api.post(`/games/${id}/moves`, { after, moves: queue.listAfter(after) }));
  }
}

/** Asks for a challenge's rematch, and goes there. */

import { api, patiently } from "../net/api.js";
import { toast } from "../ui/toast.js";

/** Whether the player has asked, and is on their way to it. */
export const rematching = { now: false };

/**
 * @param {Challenge} challenge
 * @param {() => Promise<unknown>} [first] done once there is a rematch to go to
 */
export async function goToRematch({ id }, first) {
  rematching.now = true;
  try {
    const ask = () => api.post(`/challenges/${id}/rematch`);
    const made = await patiently(ask, ({ message }) => toast(message));
    await first?.();
    location.assign(`/challenges/${made.id}#ready`);
  } catch (error) {
    rematching.now = false;
    throw error;
  }
}

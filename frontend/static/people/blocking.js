/** Blocking a player, and taking that back. */

import { api } from "../net/api.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";

/** @param {string} name */
const pathOf = (name) => `/me/blocks/${encodeURIComponent(name)}`;

/** @param {string} player */
export const isBlocked = async (player) =>
  (await api.get(`/me/blocks?${new URLSearchParams({ player })}`)).count > 0;

/**
 * @param {string} player
 * @param {() => unknown} [then] called once they are blocked
 * @param {import("../ui/controls.js").Look} [look]
 */
export function blockButton(player, then, look) {
  // Translators: to stop hearing from a player.
  const label = pgettext("verb", "Block");
  const title = gettext("Block %(player)s?", { player });
  const text = gettext(
    "Their invitations will not reach you, and you will not be paired with them. They are not told.",
  );
  const block = async () => {
    if (!(await confirmed(title, text, label))) return;
    await api.put(pathOf(player));
    toast(gettext("You have blocked %(player)s.", { player }));
    await then?.();
  };
  return button(label, block, look);
}

/**
 * @param {string} player
 * @param {() => unknown} then called once they are no longer blocked
 * @param {import("../ui/controls.js").Look} [look]
 */
export const unblockButton = (player, then, look) =>
  button(gettext("Unblock"), () => api.delete(pathOf(player)).then(then), look);

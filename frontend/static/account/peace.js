/** On the account page: who may invite the player, and whom they have blocked. */

import { api, patiently } from "../net/api.js";
import { unblockButton } from "../people/blocking.js";
import { playerLink } from "../people/links.js";
import { byId, h } from "../ui/dom.js";
import { showPages } from "../ui/lists.js";
import { attempt, toast } from "../ui/toast.js";
import { gettext } from "../ui/words.js";

const senders = /** @type {HTMLSelectElement} */ (byId("senders"));
let saved = "";

/** @param {Player} player */
const line = ({ username }) =>
  h(
    "div",
    { class: "row apart" },
    playerLink(username),
    unblockButton(username, listBlocks, { class: "button small" }),
  );

/** @returns {Promise<unknown>} */
const listBlocks = () =>
  showPages(
    byId("blocks"),
    "/me/blocks",
    (players) => h("div", { class: "stack" }, ...players.map(line)),
    gettext("You have blocked nobody."),
  );

/** @param {Promise<{senders: string}>} answer */
async function showChoice(answer) {
  try {
    saved = (await answer).senders;
  } finally {
    senders.value = saved;
  }
}

senders.addEventListener("change", () =>
  attempt(async () => {
    await showChoice(api.put("/me/invitations", { senders: senders.value }));
    toast(gettext("Your choice is saved."));
  }),
);
attempt(async () => {
  await showChoice(patiently(() => api.get("/me/invitations")));
  senders.disabled = false;
});
attempt(() => patiently(listBlocks));

/** The ways in: signing up, logging in, and choosing a new password with an operator's link. */

import { api, untilTaken } from "../net/api.js";
import { inOneTab } from "../net/one-tab.js";
import { changePlayer, lastPlayer } from "../net/session.js";
import { outbox } from "../saves/outbox.js";
import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/forms.js";
import { gettext } from "../ui/words.js";

const query = new URLSearchParams(location.search);

/** Where to go afterwards: only ever a page of this site. */
function nextPage() {
  try {
    const url = new URL(query.get("next") ?? "/", location.origin);
    return url.origin === location.origin ? url.href : "/";
  } catch {
    return "/";
  }
}

/**
 * @param {string} path
 * @param {object} body
 */
async function enter(path, body) {
  await outbox.send();
  // In turn with other tabs, one of which may be about to make a guest.
  const { player } = await inOneTab(() => untilTaken(() => api.post(path, body)));
  changePlayer(nextPage(), player);
}

/** Why the visitor is at the login page, where that is known. */
function reason() {
  if (query.has("deleted"))
    return gettext("Your account has been deleted, with its games and records.");
  const ended = lastPlayer()?.guest === false && !document.body.dataset.player;
  return ended ? gettext("Your session has ended. Log in to go on.") : "";
}

/** @type {HTMLAnchorElement} */ (byId("other-way")).search = location.search;

if (document.getElementById("signup")) {
  onSubmit("signup", (fields) => enter("/accounts", { ...fields, session: true }));
} else if (document.getElementById("reset")) {
  onSubmit("reset", (fields) =>
    enter("/password-resets", { ...fields, code: location.hash.slice(1), session: true }),
  );
} else {
  setText(byId("reason"), reason());
  onSubmit("login", (fields) => enter("/session", fields));
}

/** Pieces that several of a challenge's screens are made of. */

import { badge, nameOf } from "../contests/widgets.js";
import { blockButton } from "../people/blocking.js";
import { profilePath } from "../people/links.js";
import { linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gettext, pgettext } from "../ui/words.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/** @param {Challenge} challenge */
export const spectatorLink = ({ id }) =>
  h("a", { href: `/challenges/${id}/watch` }, gettext("Spectator view"));

/** @type {(player: string, rival: string) => string} */
export const versusPath = (player, rival) =>
  `${profilePath(player)}/versus/${encodeURIComponent(rival)}`;

/**
 * Everyone with a seat or an invitation, and whether they are here and ready.
 * @param {Challenge} challenge
 * @param {(entry: Absentee) => Child} [control] for each who holds a seat
 */
export function roster({ standings, invited, declined, host }, control) {
  /** @type {(entry: Absentee, state: HTMLElement, holdsSeat?: boolean) => HTMLElement} */
  const line = (entry, state, holdsSeat = true) =>
    h(
      "li",
      {},
      nameOf(entry),
      entry.player_id === host && h("small", { class: "muted" }, gettext("host")),
      h("span", { class: "row" }, holdsSeat && control?.(entry), state),
    );
  return h(
    "ul",
    { class: "listing roster", "aria-label": gettext("Players") },
    ...standings.map((e) =>
      line(
        e,
        badge(
          e.ready
            ? pgettext("a player in a lobby", "Ready")
            : e.here
              ? pgettext("a player in a lobby", "Here")
              : pgettext("a player in a lobby", "Away"),
          e.ready,
        ),
      ),
    ),
    ...invited.map((entry) => line(entry, badge(gettext("Invited")))),
    ...declined.map((entry) => line(entry, badge(gettext("Declined")), false)),
  );
}

/**
 * For a visitor who may be one of those invited.
 * @param {Challenge} challenge
 */
export const logInLink = ({ invited }) =>
  linkButton(
    invited.length > 1
      ? gettext("Log in")
      : gettext("Log in as %(player)s", { player: invited[0].player }),
    "/login",
    { class: "button primary" },
  );

/**
 * For an invited player. A rematch may have been asked for by another than its host.
 * @param {Challenge} challenge
 */
export function blockSender({ standings, host, origin }) {
  const sender = origin !== "rematch" && standings.find((entry) => entry.player_id === host);
  return sender && blockButton(sender.player, () => location.assign("/race"));
}

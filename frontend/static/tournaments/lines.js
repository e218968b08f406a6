/** A tournament or a listed race as one line of a list. */

import { badge } from "../contests/widgets.js";
import { api } from "../net/api.js";
import { button, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moment, suitCount } from "../ui/format.js";
import { gettext, ngettext, pgettext } from "../ui/words.js";
import { roundCount, STATES } from "./summaries.js";

/** @param {string} url */
const pathOf = (url) => new URL(url).pathname;

/** @param {TournamentSummary | Listing} entry */
function line(entry) {
  const { url, name, mode, status, suits, league, round_count, starts_at } = entry;
  const isRace = "kind" in entry && entry.kind === "race";
  const players = "kind" in entry ? entry.players : entry.entrants;
  const rounds =
    mode === "race"
      ? ngettext("%(count)s live round", "%(count)s live rounds", round_count)
      : roundCount(round_count);
  const entrants =
    league === "bots"
      ? ngettext("%(count)s bot", "%(count)s bots", players)
      : ngettext("%(count)s player", "%(count)s players", players);
  const facts = [
    suitCount(suits),
    isRace ? pgettext("a kind of contest", "race") : rounds,
    isRace
      ? ngettext("%(taken)s of %(count)s seat", "%(taken)s of %(count)s seats", entry.places ?? 0, {
          taken: players,
        })
      : entrants,
    starts_at && status !== "running" && moment(starts_at),
  ];
  const isShut = !entry.joinable && (status === "open" || status === "running");
  const state =
    status === "open" && starts_at ? pgettext("a contest's state", "Coming") : STATES[status];
  const below = h(
    "small",
    { class: "below" },
    [...facts, isShut && gettext("closed to new players")].filter(Boolean).join(" · "),
  );
  const text = h("div", { class: "name" }, h("a", { href: pathOf(url), dir: "auto" }, name), below);
  return h("li", {}, text, badge(state, status === "running" && !isShut));
}

/** @param {(TournamentSummary | Listing)[]} entries */
export const eventList = (entries) => h("ul", { class: "listing" }, ...entries.map(line));

/** @param {Reminder} reminder */
export function reminderLine({ id, url, status, news, until, dismissible }) {
  const over = status === "finished" || status === "cancelled";
  const when =
    until &&
    (status === "open"
      ? gettext("At %(date_and_time)s", { date_and_time: moment(until) })
      : gettext("Until %(date_and_time)s", { date_and_time: moment(until) }));
  const dismiss = () => api.post(`/tournaments/${id}/seen`);
  return h(
    "li",
    {},
    h("div", { class: "name" }, news, h("small", { class: "below" }, when)),
    h(
      "div",
      { class: "row" },
      dismissible && button(gettext("Dismiss"), dismiss, { class: "button small" }),
      linkButton(
        over ? pgettext("a link to a result", "See") : pgettext("a link to a contest", "Go"),
        pathOf(url),
        { class: "button small primary" },
      ),
    ),
  );
}

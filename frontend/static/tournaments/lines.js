/** A tournament or a listed race as one line of a list. */

import { badge } from "../contests/widgets.js";
import { api } from "../net/api.js";
import { button, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, counted, moment } from "../ui/format.js";

/** @param {string} url */
const pathOf = (url) => new URL(url).pathname;

/** @param {TournamentSummary | Listing} entry */
function line(entry) {
  const { url, name, mode, status, suits, league, round_count, starts_at } = entry;
  const isRace = "kind" in entry && entry.kind === "race";
  const players = "kind" in entry ? entry.players : entry.entrants;
  const facts = [
    counted(suits, "suit"),
    isRace ? "race" : counted(round_count, mode === "race" ? "live round" : "round"),
    isRace
      ? `${players} of ${entry.places} seats`
      : counted(players, league === "bots" ? "bot" : "player"),
    starts_at && status !== "running" && moment(starts_at),
  ];
  const open = starts_at ? "Coming" : "Open";
  const state = status === "running" ? "Under way" : status === "open" ? open : capitalised(status);
  const below = h("small", { class: "below" }, facts.filter(Boolean).join(" · "));
  const text = h("div", { class: "name" }, h("a", { href: pathOf(url) }, name), below);
  return h("li", {}, text, badge(state, status === "running"));
}

/** @param {(TournamentSummary | Listing)[]} entries */
export const eventList = (entries) => h("ul", { class: "listing" }, ...entries.map(line));

/** @param {Reminder} reminder */
export function reminderLine({ id, url, status, news, until }) {
  const over = status === "finished" || status === "cancelled";
  const when = until && `${status === "open" ? "At" : "Until"} ${moment(until)}`;
  const dismiss = () => api.post(`/tournaments/${id}/seen`);
  return h(
    "li",
    {},
    h("div", { class: "name" }, news, h("small", { class: "below" }, when)),
    h(
      "div",
      { class: "row" },
      over && button("Dismiss", dismiss, { class: "button small" }),
      linkButton(over ? "See" : "Go", pathOf(url), { class: "button small primary" }),
    ),
  );
}

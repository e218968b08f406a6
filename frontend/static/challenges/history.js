/** A player's challenges as a list. */

import { badge } from "../contests/widgets.js";
import { h } from "../ui/dom.js";
import { capitalised, counted, moment } from "../ui/format.js";
import { showPages } from "../ui/lists.js";
import { entryOf, hasEnded, kindOf, listed } from "./summaries.js";

const PAGE = 10;

/** @type {(challenge: Pick<Challenge, "id" | "mode">, rivals: string[]) => HTMLElement} */
export const challengeLink = (challenge, rivals) =>
  h(
    "a",
    { href: `/challenges/${challenge.id}`, class: "name" },
    capitalised(kindOf(challenge)) + (rivals.length ? ` with ${listed(rivals)}` : ""),
  );

/** @type {(challenge: Challenge, me: Player) => HTMLElement} */
function standing(challenge, me) {
  const { status, mode, decided, forfeit, standings } = challenge;
  const mine = entryOf(challenge, me);
  const played = standings.filter((entry) => entry.game);
  if (status === "cancelled") return badge("Cancelled");
  if (forfeit)
    return forfeit === mine?.player ? badge("Forfeited") : badge("Rival forfeited", true);
  if (decided && decided === mine?.player)
    return mine.held ? badge("Won, in review") : badge("Won", true);
  if (mine?.verdict) return badge(capitalised(mine.verdict), mine.verdict === "won");
  if (status === "finished" || (decided && mine && hasEnded(mine))) {
    if (!mine?.game) return badge("No result");
    if (played.length < 2 || !played.some((entry) => entry.move_count)) return badge("No winner");
    if (mine.rank === 1) return badge(played[1].rank === 1 ? "Tie" : "No winner");
    return badge(played.length > 2 ? `#${mine.rank} of ${played.length}` : "Lost");
  }
  if (!mine) return badge("Invited", true);
  if (mode === "race" && status === "open") return badge("In the lobby", true);
  return hasEnded(mine) ? badge("Waiting") : badge("Your turn", true);
}

/** @type {(challenge: Challenge, me: Player) => HTMLElement} */
function line(challenge, me) {
  const { standings, invited, declined, deal, rated, created_at } = challenge;
  const others = [...standings, ...invited, ...declined].filter((e) => e.player_id !== me.id);
  const about = [counted(deal.suits, "suit"), rated && "rated", moment(created_at)].filter(Boolean);
  const link = challengeLink(
    challenge,
    others.map((entry) => entry.player),
  );
  const text = h("div", {}, link, h("small", { class: "below" }, about.join(" · ")));
  return h("li", {}, text, standing(challenge, me));
}

/**
 * @param {HTMLElement} container
 * @param {Player} me
 * @param {Record<string, string>} [filters] of `GET /me/challenges`
 */
export const showHistory = (container, me, filters = {}) =>
  showPages(
    container,
    `/me/challenges?${new URLSearchParams({ ...filters, limit: String(PAGE) })}`,
    (/** @type {Challenge[]} */ rows) =>
      h("ul", { class: "listing" }, ...rows.map((challenge) => line(challenge, me))),
    "None yet.",
  );

/** A player's challenges as a list. */

import { badge } from "../contests/widgets.js";
import { h } from "../ui/dom.js";
import { moment, suitCount } from "../ui/format.js";
import { showPages } from "../ui/lists.js";
import { gettext, pgettext } from "../ui/words.js";
import { entryOf, hasEnded, listed } from "./summaries.js";

const PAGE = 10;
const VERDICTS = {
  won: pgettext("how a challenge went", "Won"),
  lost: pgettext("how a challenge went", "Lost"),
  tied: pgettext("how a challenge went", "Tied"),
};

/** @type {(challenge: Pick<Challenge, "id" | "mode">, rivals: string[]) => HTMLElement} */
export function challengeLink({ id, mode }, rivals) {
  const players = listed(rivals);
  const race = players ? gettext("Race with %(players)s", { players }) : pgettext("noun", "Race");
  const challenge = players
    ? gettext("Challenge with %(players)s", { players })
    : gettext("Challenge");
  return h("a", { href: `/challenges/${id}`, class: "name" }, mode === "race" ? race : challenge);
}

/** @type {(challenge: Challenge, me: Player) => HTMLElement} */
function standing(challenge, me) {
  const { status, mode, decided, forfeit, standings } = challenge;
  const mine = entryOf(challenge, me);
  const played = standings.filter((entry) => entry.game);
  if (status === "cancelled") return badge(gettext("Cancelled"));
  if (forfeit)
    return forfeit === mine?.player
      ? badge(gettext("Forfeited"))
      : badge(gettext("Rival forfeited"), true);
  if (decided && decided === mine?.player)
    return mine.held ? badge(gettext("Won, in review")) : badge(VERDICTS.won, true);
  if (mine?.verdict) return badge(VERDICTS[mine.verdict], mine.verdict === "won");
  if (status === "finished" || (decided && mine && hasEnded(mine))) {
    if (!mine?.game) return badge(gettext("No result"));
    if (played.length < 2 || !played.some((entry) => entry.move_count))
      return badge(gettext("No winner"));
    if (mine.rank === 1) return badge(played[1].rank === 1 ? gettext("Tie") : gettext("No winner"));
    return badge(
      played.length > 2
        ? gettext("#%(rank)s of %(total)s", { rank: mine.rank ?? "–", total: played.length })
        : VERDICTS.lost,
    );
  }
  if (!mine) return badge(gettext("Invited"), true);
  if (mode === "race" && status === "open") return badge(gettext("In the lobby"), true);
  return hasEnded(mine)
    ? badge(pgettext("a game's state", "Waiting"))
    : badge(gettext("Your turn"), true);
}

/** @type {(challenge: Challenge, me: Player) => HTMLElement} */
function line(challenge, me) {
  const { standings, invited, declined, deal, rated, created_at } = challenge;
  const others = [...standings, ...invited, ...declined].filter((e) => e.player_id !== me.id);
  const about = [suitCount(deal.suits), rated && gettext("rated"), moment(created_at)].filter(
    Boolean,
  );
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
    gettext("None yet."),
  );

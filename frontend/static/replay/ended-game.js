/** What the replay's page and the coach's both do with an ended game. */

import { ApiError, createsOnce } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { linkButton, outcomeBadge } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { dealName, suitCount } from "../ui/format.js";
import { gettext } from "../ui/words.js";

/**
 * Opens a practice game that has the first `after` moves of another.
 * @param {string} game
 * @param {number} after
 */
export async function playOn(game, after) {
  await ensurePlayer();
  location.assign(`/?game=${(await createsOnce("/games")({ game, after })).id}`);
}

/** @param {Replay} replay */
export function aboutLine(replay) {
  const { assisted, contest, deal } = replay;
  return h(
    "p",
    { class: "row muted" },
    outcomeBadge(replay),
    assisted && h("span", { class: "badge" }, gettext("Assisted")),
    contest
      ? h("a", { href: contest.url, dir: "auto" }, dealName(replay))
      : h("span", {}, dealName(replay)),
    `· ${suitCount(deal.suits)}`,
  );
}

/**
 * Puts in place of the page why its game cannot be shown.
 * @param {HTMLElement} main
 * @param {Error} error
 */
export function showProblem(main, error) {
  const reasons = {
    sealed: gettext(
      "This deal is still sealed. Its replays and the coach open when the contest closes.",
    ),
    not_found: gettext("There is no replay here. A game can be watched once it has ended."),
  };
  const code = error instanceof ApiError ? error.code : "";
  const reason = Object.entries(reasons).find(([known]) => known === code)?.[1] ?? error.message;
  main.className = "page narrow";
  const way = linkButton(gettext("Play Spider"), "/", { class: "button primary" });
  fill(
    main,
    h(
      "section",
      { class: "panel stack" },
      h("h1", {}, gettext("No replay yet")),
      h("p", {}, reason),
      way,
    ),
  );
}

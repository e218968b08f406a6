/** What the replay's page and the coach's both do with an ended game. */

import { ApiError, createsOnce } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { linkButton, outcomeBadge } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { counted, dealName } from "../ui/format.js";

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
    assisted && h("span", { class: "badge" }, "Assisted"),
    contest ? h("a", { href: contest.url }, dealName(replay)) : h("span", {}, dealName(replay)),
    `· ${counted(deal.suits, "suit")}`,
  );
}

/**
 * Puts in place of the page why its game cannot be shown.
 * @param {HTMLElement} main
 * @param {Error} error
 */
export function showProblem(main, error) {
  const reasons = {
    sealed: "This deal is still sealed. Its replays and the coach open when the contest closes.",
    not_found: "There is no replay here. A game can be watched once it has ended.",
  };
  const code = error instanceof ApiError ? error.code : "";
  const reason = Object.entries(reasons).find(([known]) => known === code)?.[1] ?? error.message;
  main.className = "page narrow";
  const way = linkButton("Play Spider", "/", { class: "button primary" });
  fill(
    main,
    h("section", { class: "panel stack" }, h("h1", {}, "No replay yet"), h("p", {}, reason), way),
  );
}

/** The frame of a page for a projector: its captions, its grid of players and its footer. */

import { button } from "../ui/controls.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { gettext } from "../ui/words.js";

/** Racers in one column; more players get more columns, so that all stay on the screen. */
export const MOST_ROWS = 13;
const FEWEST_ROWS = 5;

const main = byId("watch");
const small = h("p");
const connection = h("p", { role: "status" });

/**
 * @param {string} title
 * @param {string} detail
 * @param {string[]} terms
 */
export function caption(title, detail, terms) {
  setText(byId("headline"), title);
  setText(byId("detail"), detail);
  setText(small, terms.join(" · "));
}

/** @param {boolean} reachable */
export const showReach = (reachable) =>
  setText(connection, reachable ? "" : gettext("Reconnecting…"));

/** @param {number} players */
export function arrange(players) {
  const columns = Math.max(1, Math.ceil(players / MOST_ROWS));
  main.style.setProperty("--columns", String(columns));
  main.style.setProperty("--rows", String(Math.max(FEWEST_ROWS, Math.ceil(players / columns))));
  main.classList.toggle("crowded", columns > 1);
}

const fullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : main.requestFullscreen();
fill(
  byId("footer"),
  small,
  connection,
  document.fullscreenEnabled &&
    button(gettext("Full screen"), fullScreen, { class: "button small" }),
);

/** What stands beside the table: where a puzzle is from, and after an attempt its ideas and links. */

import { analysisPath } from "../analysis/links.js";
import { button, linkButton } from "../ui/controls.js";
import { copy } from "../ui/dialog.js";
import { byId, h } from "../ui/dom.js";
import { dayName } from "../ui/format.js";
import { SITE_NAME } from "../ui/site-name.js";
import { gettext, ngettext } from "../ui/words.js";
import { THEMES } from "./words.js";

const SMALL = { class: "button small" };

/** @typedef {import("./sources.js").Task} Task */

/** @param {Task} task */
const linkTo = ({ id, date }) => `${location.origin}/puzzles/${date ? `daily/${date}` : id}`;

/** @param {Task} task */
function origin({ line, game, move, date, rating }) {
  if (line) return gettext("The server has no puzzle for you just now, so this one is not rated.");
  if (game) {
    const text = gettext("A chance that was missed at move %(move)s. It is not rated.", {
      move: (move ?? 0) + 1,
    });
    return h("span", {}, text, " ", h("a", { href: `/games/${game}/replay` }, gettext("Replay")));
  }
  return date
    ? gettext("Everyone has this puzzle on %(date)s.", { date: dayName(date) })
    : gettext("This puzzle is rated %(rating)s.", { rating: rating ?? 0 });
}

/**
 * It gives away no move.
 * @type {(task: Task, mine: PuzzleResult, streak: number) => string}
 */
function shareLine(task, { unaided, move_count: moves }, streak) {
  const { par, date } = task;
  const isToday = byId("puzzles").dataset.date === "today";
  const result = ngettext(
    "solved in %(count)s move (par %(par)s)",
    "solved in %(count)s moves (par %(par)s)",
    moves ?? 0,
    { par },
  );
  return [
    `🧩 ${SITE_NAME} ${date}`,
    unaided && moves === par ? `${result} ⭐` : result,
    !unaided && gettext("with help"),
    isToday && streak > 1 && ngettext("%(count)s-day streak", "%(count)s-day streak", streak),
    linkTo(task),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Task} task
 * @param {boolean} isTried the themes would give its idea away before then
 * @param {number} streak
 */
export function about(task, isTried, streak) {
  const told = h("p", { class: "muted" }, origin(task));
  if (!isTried) return [told];
  const line = task.date && task.mine?.move_count && shareLine(task, task.mine, streak);
  const ideas = task.themes
    .map((code) => THEMES[code])
    .map(({ name, idea }) => h("p", { class: "idea" }, h("b", {}, name), " ", idea));
  const links = h(
    "div",
    { class: "row" },
    line
      ? button(gettext("Copy result"), () => copy(line), { class: "button small primary" })
      : !task.line && button(gettext("Copy link"), () => copy(linkTo(task)), SMALL),
    linkButton(gettext("Analysis board"), analysisPath(task.position), SMALL),
  );
  return [told, ...ideas, line ? h("p", { class: "shared", id: "share" }, line) : null, links];
}

/** Tables of points, on a page and as text for a chat. */

import { savesWhole } from "../net/download.js";
import { button, linkButton } from "../ui/controls.js";
import { copy } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dataTable } from "../ui/lists.js";
import { toast } from "../ui/toast.js";
import { gettext, isolated, ngettext } from "../ui/words.js";
import { nameOf, place } from "./widgets.js";

/** @typedef {Pick<Total, "rank" | "player" | "player_id" | "points">} Scorer */

const SMALL = { class: "button small" };

/** @param {number} points */
export const pointsText = (points) => `${Math.floor(points)}${points % 1 ? "½" : ""}`;

/** @param {number} points */
export const inPoints = (points) =>
  points % 1
    ? // Translators: the number ends in a half, such as 3½.
      gettext("%(points)s points", { points: pointsText(points) })
    : ngettext("%(count)s point", "%(count)s points", points);

/**
 * @template {Scorer} Row
 * @param {Row[]} rows
 * @param {Player | null} me
 * @param {import("../ui/lists.js").Column<Row>[]} more columns after the points
 */
export function pointsTable(rows, me, more) {
  /** @type {import("../ui/lists.js").Column<Row>[]} */
  const columns = [
    { title: "#", cell: (row) => place(row.points ? row : { rank: null }) },
    { title: gettext("Player"), cell: (row) => nameOf(row), class: "name" },
    {
      title: gettext("Points"),
      cell: (row) => h("b", { dir: "ltr" }, pointsText(row.points)),
      class: "number",
    },
  ];
  const table = dataTable([...columns, ...more], rows, (row) => row.player_id === me?.id);
  return h(
    "div",
    { class: "scrolls", tabindex: 0, role: "group", "aria-label": gettext("Points") },
    table,
  );
}

/**
 * @param {() => {title: string, rows: Scorer[], url: string}} current
 * @param {string} file the path in the API of the same table as CSV
 */
export function takeAway(current, file) {
  const asText = () => {
    const { title, rows, url } = current();
    const lines = rows.map(
      ({ rank, player, points }) => `${rank}. ${isolated(player)}: ${isolated(pointsText(points))}`,
    );
    return copy([title, ...lines, url].join("\n"));
  };
  const download = linkButton(gettext("Download CSV"), `/api/v1${file}`, SMALL);
  savesWhole(download, "csv", (fault) => fault && toast(fault));
  return h("div", { class: "row" }, button(gettext("Copy as text"), asText, SMALL), download);
}

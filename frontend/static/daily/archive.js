/** Every daily so far. */

import { SUIT_COUNTS } from "../rules/cards.js";
import { button, linkButton, outcomeBadge, suitPicker } from "../ui/controls.js";
import { difficultyMeter } from "../ui/deal-marks.js";
import { byId, fill, h } from "../ui/dom.js";
import { dayName, resultTime } from "../ui/format.js";
import { dataTable, showPages } from "../ui/lists.js";
import { options, setOptions } from "../ui/options.js";
import { attempt } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";
import { dailyPath, practise } from "./attempt.js";

/** @param {Daily} daily */
const myResult = ({ my_game: mine }) =>
  mine ? outcomeBadge(mine, resultTime(mine.elapsed_ms)) : "–";

/** @param {Daily} daily */
const action = (daily) =>
  daily.closed
    ? button(gettext("Practise"), () => practise(daily), { class: "button small" })
    : linkButton(pgettext("verb", "Open"), dailyPath(daily), { class: "button small primary" });

/** @type {import("../ui/lists.js").Column<Daily>[]} */
const COLUMNS = [
  {
    title: gettext("Day"),
    cell: (daily) => h("a", { href: dailyPath(daily) }, dayName(daily.date, "medium")),
  },
  {
    title: gettext("Difficulty"),
    cell: (daily) => difficultyMeter(daily.deal),
    class: "wide-only",
  },
  { title: gettext("Par"), cell: (daily) => daily.deal.par ?? "–", class: "wide-only" },
  { title: gettext("You"), cell: myResult },
  { title: gettext("Play"), untitled: true, cell: action, class: "number" },
];

/** @param {number} suits */
function show(suits) {
  setOptions({ dailySuits: suits });
  history.replaceState(null, "", `?suits=${suits}`);
  const path = `/daily?suits=${suits}&limit=30`;
  return showPages(
    byId("archive"),
    path,
    (rows) => dataTable(COLUMNS, rows),
    gettext("No dailies yet."),
  );
}

const asked = Number(new URLSearchParams(location.search).get("suits"));
const first = SUIT_COUNTS.includes(asked) ? asked : options.dailySuits;
fill(byId("suits"), suitPicker(first, show));
attempt(() => show(first));

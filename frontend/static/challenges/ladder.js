/** The ratings of one suit count and league, and the search for a player. */

import { nameOf, place } from "../contests/widgets.js";
import { api, patiently } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { playerLink } from "../people/links.js";
import { searchAsTyped } from "../people/search.js";
import { segmented } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { dataTable, showPages } from "../ui/lists.js";
import { attempt } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";
import { chosen, suitChoice } from "./suits.js";

const me = await patiently(currentPlayer);
let league = "people";

/** @param {Rating} rating */
const points = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @type {import("../ui/lists.js").Column<Rating>[]} */
const COLUMNS = [
  { title: gettext("Rank"), cell: place },
  { title: gettext("Player"), cell: (rating) => playerLink(rating.player), class: "name" },
  { title: gettext("Rating"), cell: points, class: "number" },
  { title: pgettext("number of races", "Won"), cell: (rating) => rating.wins, class: "number" },
  {
    title: pgettext("number of races", "Tied"),
    cell: (rating) => rating.draws,
    class: "number wide-only",
  },
  { title: pgettext("number of races", "Lost"), cell: (rating) => rating.losses, class: "number" },
];

/** @param {Rating[]} rows */
const table = (rows) =>
  h(
    "div",
    { class: "stack" },
    dataTable(COLUMNS, rows, (rating) => rating.player_id === me?.id),
    rows.some((rating) => rating.provisional) &&
      h("small", { class: "muted" }, gettext("A rating with ? rests on only a few races.")),
  );

const ladderPath = () => `/ladder/${chosen.suits}?league=${league}`;

/** The player's own place, however far down it is. */
async function showOwn() {
  const path = ladderPath();
  const own = me && (await api.get(`${path}&limit=1`)).me;
  if (path !== ladderPath()) return;
  byId("own").hidden = !own;
  if (own)
    fill(
      byId("own"),
      gettext("You are #%(rank)s, with a rating of %(rating)s.", {
        rank: own.rank,
        rating: own.rating,
      }),
    );
}

const show = () =>
  Promise.all([
    showPages(
      byId("ladder"),
      ladderPath(),
      table,
      gettext("No rated races yet. The top spot is open."),
    ),
    showOwn(),
  ]);

/** @type {[string, string][]} */
const leagues = [
  ["people", gettext("People")],
  ["bots", gettext("Bots")],
];
fill(
  byId("filters"),
  suitChoice(show),
  segmented(gettext("League"), leagues, league, (choice) => {
    league = choice;
    return show();
  }),
);

/** @param {Player[] | null} players */
function showFound(players) {
  const lines = players?.map(({ username, bot }) =>
    h("li", {}, nameOf({ player: username, bot }), h("span")),
  );
  const list = lines?.length
    ? h("ul", { class: "listing" }, ...lines)
    : gettext("No name begins so.");
  fill(byId("found"), players && list);
}

const field = /** @type {HTMLInputElement} */ (byId("search"));
searchAsTyped(field, showFound, ({ message }) => fill(byId("found"), message));
attempt(show);

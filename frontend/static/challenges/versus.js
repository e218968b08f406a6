/** The record between two players, with their ratings. */

import { api, patiently } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { playerLink } from "../people/links.js";
import { byId, fill, h } from "../ui/dom.js";
import { suitCount } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";
import { gettext } from "../ui/words.js";
import { showHistory } from "./history.js";
import { versusPath } from "./widgets.js";

/** @typedef {Omit<Tally, "suits"> & {player: string, rival: string, by_suits: Tally[]}} Meetings */

/** @type {(player: string) => Promise<Rating[]>} */
const ratingsOf = async (player) =>
  (await api.get(`/players/${encodeURIComponent(player)}/ratings`)).entries;

/** @param {Meetings} record */
function score({ player, rival, wins, draws, losses }) {
  /** @type {(name: Node | string, count: number) => HTMLElement} */
  const side = (name, count) => h("div", {}, h("dt", {}, name), h("dd", {}, count));
  const sides = [
    side(playerLink(player), wins),
    side(gettext("Ties"), draws),
    side(playerLink(rival), losses),
  ];
  return h("dl", { class: "facts score" }, ...sides);
}

/** @type {(record: Meetings, ratings: Rating[][]) => HTMLElement} */
function bySuits({ by_suits }, ratings) {
  /** @param {Tally} tally */
  const rated = ({ suits }) =>
    ratings.map((own) => own.find((each) => each.suits === suits)?.rating ?? "–").join(" / ");
  /** @type {import("../ui/lists.js").Column<Tally>[]} */
  const columns = [
    { title: gettext("Suits"), untitled: true, cell: (tally) => suitCount(tally.suits) },
    { title: gettext("Wins"), cell: (tally) => `${tally.wins} / ${tally.losses}`, class: "number" },
    { title: gettext("Ties"), cell: (tally) => tally.draws, class: "number" },
    { title: gettext("Ratings"), cell: rated, class: "number" },
  ];
  return dataTable(columns, by_suits);
}

async function show() {
  const { player = "", rival = "" } = byId("versus").dataset;
  /** @type {[Meetings, Player | null, ...Rating[][]]} */
  const [record, me, ...ratings] = await Promise.all([
    api.get(versusPath(player, rival)),
    currentPlayer(),
    ratingsOf(player),
    ratingsOf(rival),
  ]);
  fill(byId("record"), score(record), bySuits(record, ratings));
  const others = [record.player, record.rival].filter((name) => name !== me?.username);
  if (!me || others.length > 1) return;
  byId("mine").hidden = false;
  await showHistory(byId("history"), me, { rival: others[0] });
}

/** @param {Error} error */
const explain = ({ message }) => fill(byId("record"), h("p", { class: "empty" }, message));
patiently(show, explain).catch(explain);

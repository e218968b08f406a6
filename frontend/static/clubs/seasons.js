/** A club's season table, and the past seasons with their champions. */

import { commaList } from "../contests/phrases.js";
import { inPoints, pointsTable, takeAway } from "../contests/points.js";
import { refill } from "../contests/widgets.js";
import { api, patiently } from "../net/api.js";
import { button } from "../ui/controls.js";
import { byId, h, setText } from "../ui/dom.js";
import { suitCount } from "../ui/format.js";
import { showPages } from "../ui/lists.js";
import { attempt } from "../ui/toast.js";
import { gettext, locale, pgettext } from "../ui/words.js";

const SMALL = { class: "button small" };
const NO_POINTS = gettext(
  "Nobody has scored. Each daily gives 1 point for playing, and 1 for each member whom you beat.",
);

/** @param {string} month such as `2031-03` */
const monthName = (month) =>
  new Date(month).toLocaleDateString(locale, {
    month: "long",
    year: "numeric",
    timeZone: "UTC",
  });

/** @param {PastSeason} season */
function resultOf({ champions, finished }) {
  if (!champions.length) return gettext("Nobody scored");
  const players = commaList(champions.map(({ player }) => player));
  const best = { players, points: inPoints(champions[0].points) };
  // Translators: points is a label such as “12 points”.
  if (finished) return gettext("Champion: %(players)s, with %(points)s", best);
  // Translators: points is a label such as “12 points”.
  return gettext("Leading: %(players)s, with %(points)s", best);
}

export class Seasons {
  #suits = 1;
  #league = "people";
  /** The server's month, and a past one that the viewer has chosen instead. */
  #current = "";
  #past = "";
  #asked = 0;
  #path;
  #me;

  /**
   * @param {string} path the club's
   * @param {Player | null} me
   */
  constructor(path, me) {
    this.#path = path;
    this.#me = me;
  }

  /** @type {(suits: number, league: string) => void} */
  choose(suits, league) {
    this.#suits = suits;
    this.#league = league;
    this.#current = "";
  }

  /** @param {string} today the date of today's daily */
  refresh(today) {
    const month = today.slice(0, "2031-03".length);
    if (month !== this.#current) attempt(() => this.#listPast());
    this.#current = month;
    attempt(() => this.#showTable());
  }

  /** @param {string} month */
  #open(month) {
    this.#past = month;
    byId("season-title").scrollIntoView({ block: "nearest" });
    return this.#showTable();
  }

  async #showTable() {
    const [asked, month] = [++this.#asked, this.#past || this.#current];
    const address = `${this.#path}/seasons/${month}/${this.#suits}`;
    const query = `?league=${this.#league}`;
    /** @type {Season} */
    const { entries, suits } = await patiently(() => api.get(address + query));
    if (asked !== this.#asked) return;
    setText(byId("season-title"), gettext("Season: %(month)s", { month: monthName(month) }));
    const about = {
      club: byId("name").textContent ?? "",
      month: monthName(month),
      suits: suitCount(suits),
    };
    // Translators: suits is a label such as “2 suits”.
    const title = gettext("%(club)s: %(month)s, %(suits)s", about);
    const asText = () => ({ title, rows: entries, url: location.origin + this.#path });
    /** @type {import("../ui/lists.js").Column<SeasonEntry>} */
    const days = { title: gettext("Days"), cell: (entry) => entry.days, class: "number muted" };
    refill(byId("season"), [title, query, entries], () => [
      ...(entries.length
        ? [pointsTable(entries, this.#me, [days]), takeAway(asText, `${address}/table.csv${query}`)]
        : [h("p", { class: "empty" }, NO_POINTS)]),
      this.#past && button(gettext("Back to this month"), () => this.#open(""), SMALL),
    ]);
  }

  #listPast() {
    const address = `${this.#path}/seasons?suits=${this.#suits}&league=${this.#league}`;
    const list = (/** @type {PastSeason[]} */ past) =>
      h("ul", { class: "listing" }, ...past.map((season) => this.#line(season)));
    const none = gettext("The first champion is named when this month ends.");
    return patiently(() => showPages(byId("past"), address, list, none));
  }

  /** @param {PastSeason} season */
  #line(season) {
    const { month } = season;
    const text = h(
      "div",
      { class: "name" },
      monthName(month),
      h("small", { class: "below" }, resultOf(season)),
    );
    return h(
      "li",
      {},
      text,
      button(pgettext("standings", "Table"), () => this.#open(month), SMALL),
    );
  }
}

/** A club's season table, and the past seasons with their champions. */

import { inPoints, pointsTable, takeAway } from "../contests/points.js";
import { refill } from "../contests/widgets.js";
import { api, patiently } from "../net/api.js";
import { button } from "../ui/controls.js";
import { byId, h, setText } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { showPages } from "../ui/lists.js";
import { attempt } from "../ui/toast.js";

const SMALL = { class: "button small" };
const NO_POINTS =
  "Nobody has scored. Each daily gives 1 point for playing, and 1 for each member whom you beat.";

/** @param {string} month such as `2031-03` */
const monthName = (month) =>
  new Date(month).toLocaleDateString(undefined, {
    month: "long",
    year: "numeric",
    timeZone: "UTC",
  });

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
    setText(byId("season-title"), `Season: ${monthName(month)}`);
    const title = `${byId("name").textContent}: ${monthName(month)}, ${counted(suits, "suit")}`;
    const asText = () => ({ title, rows: entries, url: location.origin + this.#path });
    /** @type {import("../ui/lists.js").Column<SeasonEntry>} */
    const days = { title: "Days", cell: (entry) => entry.days, class: "number muted" };
    refill(byId("season"), [title, query, entries], () => [
      ...(entries.length
        ? [pointsTable(entries, this.#me, [days]), takeAway(asText, `${address}/table.csv${query}`)]
        : [h("p", { class: "empty" }, NO_POINTS)]),
      this.#past && button("Back to this month", () => this.#open(""), SMALL),
    ]);
  }

  #listPast() {
    const address = `${this.#path}/seasons?suits=${this.#suits}&league=${this.#league}`;
    const list = (/** @type {PastSeason[]} */ past) =>
      h("ul", { class: "listing" }, ...past.map((season) => this.#line(season)));
    const none = "The first champion is named when this month ends.";
    return patiently(() => showPages(byId("past"), address, list, none));
  }

  /** @param {PastSeason} season */
  #line({ month, champions, finished }) {
    const names = champions.map(({ player }) => player).join(", ");
    const title = finished ? "Champion" : "Leading";
    const result = names
      ? `${title}: ${names}, with ${inPoints(champions[0].points)}`
      : "Nobody scored";
    const text = h(
      "div",
      { class: "name" },
      monthName(month),
      h("small", { class: "below" }, result),
    );
    return h(
      "li",
      {},
      text,
      button("Table", () => this.#open(month), SMALL),
    );
  }
}

/** A daily's leaderboard, kept live, with the player's own row however far down it is. */

import { demotionNote, nameOf, place } from "../contests/widgets.js";
import { reportButton } from "../fair-play/report.js";
import { api } from "../net/api.js";
import { LiveSocket } from "../net/socket.js";
import { button, segmented } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { resultTime } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";
import { gettext, ngettext, pgettext } from "../ui/words.js";

/** Pushes may come fast; what they leave out is asked for no more often than this. */
const REFETCH_MS = 2000;

export class Leaderboard {
  #list = h("div", { class: "stack" });
  #count = h("span", { class: "badge" });
  #report = reportButton(() => this.#board.entries);
  #league = "people";
  #order = "time";
  /** @type {{entries: Entry[], count: number, me: Entry | null, next: string | null}} */
  #board = { entries: [], count: 0, me: null, next: null };
  #pages = 1;
  #requests = 0;
  #refetch = 0;
  /** @type {LiveSocket | undefined} */
  #socket;
  #daily;
  #path;
  #onRank;

  /**
   * @param {HTMLElement} container
   * @param {Daily} daily
   * @param {() => void} onRank called when the player's rank has changed
   */
  constructor(container, daily, onRank) {
    this.#daily = daily;
    this.#path = `/daily/${daily.date}/${daily.deal.suits}`;
    this.#onRank = onRank;
    const leagues = segmented(
      gettext("League"),
      [
        ["people", gettext("People")],
        ["bots", gettext("Bots")],
      ],
      "people",
      (league) => {
        this.#league = league;
        return this.#follow();
      },
    );
    const orders = segmented(
      pgettext("of a leaderboard", "Order"),
      [
        ["time", gettext("Time")],
        ["moves", gettext("Moves")],
      ],
      "time",
      (order) => {
        this.#order = order;
        return this.#follow();
      },
    );
    fill(
      container,
      h("header", { class: "row apart" }, h("h2", {}, gettext("Leaderboard")), this.#count),
      h("div", { class: "row apart" }, leagues, orders),
      this.#list,
      this.#report,
    );
    this.#report.hidden = true;
    this.#follow();
  }

  close() {
    this.#requests++;
    clearTimeout(this.#refetch);
    this.#socket?.close();
  }

  get #query() {
    return `league=${this.#league}&order=${this.#order}`;
  }

  #follow() {
    this.#socket?.close();
    this.#pages = 1;
    this.#socket = new LiveSocket(`/ws${this.#path}?${this.#query}`, {
      onMessage: (message) => this.#hear(message),
      onState: (live) => live || this.#loadSoon(),
    });
    return this.#load().catch(() => this.#loadSoon());
  }

  /** @param {{entries: Entry[], count: number}} push the first page */
  #hear({ entries, count }) {
    const mine = this.#daily.my_game;
    const me = entries.find((entry) => entry.game === mine?.game) ?? null;
    const whole = this.#pages === 1;
    const more = count > entries.length;
    if (whole)
      this.#show({ ...this.#board, entries, count, me: me ?? (more ? this.#board.me : null) });
    if (!whole || (more && (!this.#board.next || (mine?.status === "won" && !me))))
      this.#loadSoon();
  }

  #loadSoon() {
    this.#refetch ||= window.setTimeout(() => {
      this.#refetch = 0;
      this.#load().catch(() => {});
    }, REFETCH_MS);
  }

  async #load() {
    const request = ++this.#requests;
    const board = await api.get(`${this.#path}/leaderboard?${this.#query}`);
    for (let page = 1; page < this.#pages && board.next; page++) {
      const { entries, next } = await api.get(board.next);
      Object.assign(board, { entries: [...board.entries, ...entries], next });
    }
    if (request === this.#requests) this.#show(board);
  }

  /** @param {{entries: Entry[], count: number, me: Entry | null, next: string | null}} board */
  #show(board) {
    const { entries, count, me, next } = board;
    if (me?.rank !== this.#board.me?.rank) this.#onRank();
    this.#board = board;
    /** @param {Entry} entry */
    const isMine = (entry) => entry.game === me?.game;
    const rows = me && !entries.some(isMine) ? [...entries, me] : entries;
    const nobody = this.#daily.closed
      ? gettext("Nobody won this one.")
      : gettext("No wins yet. The top spot is open.");
    const more = () => {
      this.#pages++;
      return this.#load();
    };
    this.#report.hidden = entries.every(isMine);
    this.#count.textContent = ngettext("%(count)s win", "%(count)s wins", count);
    fill(
      this.#list,
      rows.length ? dataTable(this.#columns(), rows, isMine) : h("p", { class: "empty" }, nobody),
      demotionNote(rows),
      next && button(gettext("Show more"), more),
    );
  }

  /** @returns {import("../ui/lists.js").Column<Entry>[]} */
  #columns() {
    /** @param {Entry} entry */
    const replay = ({ game, player }) =>
      h(
        "a",
        { href: `/games/${game}/replay`, "aria-label": gettext("Watch %(player)s", { player }) },
        gettext("Watch"),
      );
    return [
      {
        title: gettext("Rank"),
        cell: place,
      },
      {
        title: gettext("Player"),
        cell: ({ player, demoted }) => nameOf({ player, demoted }),
        class: "name",
      },
      { title: gettext("Time"), cell: (entry) => resultTime(entry.elapsed_ms), class: "number" },
      { title: gettext("Moves"), cell: (entry) => entry.move_count, class: "number" },
      {
        title: gettext("Undos"),
        cell: (entry) => entry.undo_count,
        class: "number wide-only muted",
      },
      ...(this.#daily.closed
        ? [{ title: gettext("Replay"), untitled: true, cell: replay, class: "number" }]
        : []),
    ];
  }
}

/** One round's results: the latest as it goes, or an earlier one that the viewer has chosen. */

import { pointsText } from "../contests/points.js";
import { commitmentNote } from "../contests/proof.js";
import { figuresOf, Racers } from "../contests/racers.js";
import { coachLink, demotionNote, nameOf, place, refill } from "../contests/widgets.js";
import { api } from "../net/api.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { runCount } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";
import { attempt } from "../ui/toast.js";
import { gettext, ngettext } from "../ui/words.js";
import { roundsBegun } from "./summaries.js";

const UNRANKED = gettext(
  "The server was restored from a backup during this round. Games that had not ended by then score nothing.",
);

/** @param {RoundEntry} entry */
function result(entry) {
  const { status, runs, face_down, game } = entry;
  // Translators: `runs` is a counted phrase, such as “3 runs”, and `count` is of cards.
  const progress = ngettext(
    "%(runs)s, %(count)s face down",
    "%(runs)s, %(count)s face down",
    face_down,
    { runs: runCount(runs) },
  );
  return h("a", { href: `/games/${game}/replay` }, status === "won" ? figuresOf(entry) : progress);
}

/** @param {Struck} struck */
function struckText({ player, by, reason }) {
  if (by === "organiser") {
    return reason
      ? gettext("%(player)s’s result was struck by the organiser: %(reason)s", { player, reason })
      : gettext("%(player)s’s result was struck by the organiser.", { player });
  }
  return reason
    ? gettext("%(player)s’s result was struck by an operator: %(reason)s", { player, reason })
    : gettext("%(player)s’s result was struck by an operator.", { player });
}

/** @type {import("../ui/lists.js").Column<RoundEntry>[]} */
const COLUMNS = [
  { title: "#", cell: place },
  {
    title: gettext("Player"),
    cell: (entry) => h("div", {}, nameOf(entry), h("small", { class: "below" }, result(entry))),
  },
  { title: gettext("Points"), cell: ({ points }) => pointsText(points), class: "number" },
];

export class RoundPanel {
  #head = h("header", { class: "row apart" });
  #racers = new Racers(gettext("This round"));
  #results = h("div", { class: "stack" });
  #notes = h("div", { class: "stack" });
  element = h("section", { class: "panel stack round" }, this.#head, this.#results, this.#notes);
  /** 0 follows the latest round. */
  #chosen = 0;
  /** What the chosen round was last read for. Its points are among the totals. */
  #readFor = "";
  #feed;
  #viewer;

  /**
   * @param {import("../contests/feed.js").Feed<Tournament>} feed
   * @param {{me: Player | null}} viewer
   */
  constructor(feed, viewer) {
    this.#feed = feed;
    this.#viewer = viewer;
  }

  /** @param {Tournament} tournament */
  show(tournament) {
    this.latest = tournament;
    const begun = roundsBegun(tournament);
    const last = begun.at(-1);
    this.element.hidden = !last;
    if (!last) return;
    refill(this.#head, last.number, () => [h("h2", {}, gettext("Results")), this.#picker(begun)]);
    if (!this.#chosen || this.#chosen === last.number) {
      this.#chosen = 0;
      this.#readFor = "";
      this.#draw(tournament, last);
    } else attempt(() => this.#readEarlier(tournament));
  }

  /** @param {Round[]} begun */
  #picker(begun) {
    const shown = this.#chosen || begun.length;
    const options = begun.map(({ number }) =>
      h(
        "option",
        { value: number, selected: number === shown },
        gettext("Round %(round)s", { round: number }),
      ),
    );
    const onchange = () => {
      this.#chosen = Number(picker.value);
      if (this.latest) this.show(this.latest);
    };
    const picker = h("select", { "aria-label": gettext("Round"), onchange }, ...options);
    return picker;
  }

  /** @param {Tournament} tournament */
  async #readEarlier({ standings, rounds }) {
    const index = this.#chosen - 1;
    const points = standings.map(({ player, by_round }) => `${player} ${by_round[index]}`).sort();
    const facts = JSON.stringify([index, points, rounds[index].struck]);
    if (facts === this.#readFor) return;
    this.#readFor = facts;
    /** @type {Tournament} */
    const whole = await api.get(this.#feed.path);
    if (facts === this.#readFor) this.#draw(whole, whole.rounds[index]);
  }

  /**
   * @param {Tournament} tournament
   * @param {Round} round
   */
  #draw({ url, organiser }, { number, status, standings, struck, deal }) {
    const { me } = this.#viewer;
    const live = status === "running";
    if (live) this.#racers.show(standings);
    refill(this.#results, live ? !standings.length : standings, () => {
      if (!standings.length) return [h("p", { class: "empty" }, gettext("Nobody has played it."))];
      const isMine = (/** @type {Entry} */ { player_id }) => player_id === me?.id;
      return [live ? this.#racers.element : dataTable(COLUMNS, standings, isMine)];
    });
    const organises = Boolean(me) && organiser?.player_id === me?.id;
    const mine = standings.find(({ player_id }) => player_id === me?.id);
    const coached = mine?.move_count && mine.status !== "playing" ? mine.game : null;
    const later = h(
      "p",
      { class: "muted" },
      gettext("Replays and the coach open when this round closes."),
    );
    const demoted = demotionNote(standings);
    const unranked = standings.some(({ ranked }) => !ranked);
    const facts = [number, struck, deal, this.latest?.removed, coached, Boolean(demoted), unranked];
    refill(this.#notes, facts, () => [
      demoted,
      unranked && h("p", { class: "muted" }, UNRANKED),
      coached && (deal?.secret ? coachLink(coached) : later),
      ...struck.map((each) => this.#struckLine(each, number, organises)),
      deal && commitmentNote({ deal, url, round: number }),
    ]);
  }

  /** @type {(struck: Struck, round: number, organises: boolean) => HTMLElement} */
  #struckLine(struck, round, organises) {
    const { player, player_id, by } = struck;
    const removed = this.latest?.removed.some((each) => each.player_id === player_id);
    const undo = () => this.#feed.post("reinstate", { player, round });
    const mayUndo = organises && by === "organiser" && !removed;
    const control = mayUndo && button(gettext("Reinstate"), undo, { class: "button small" });
    return h(
      "div",
      { class: "row apart struck" },
      h("p", { class: "name" }, struckText(struck)),
      control,
    );
  }
}

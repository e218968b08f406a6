/** The organiser's controls. An owner of the tournament's club may only end it. */

import { refill } from "../contests/widgets.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { askInDialog, field, select } from "../ui/forms.js";
import { scheduleFields, scheduleOf } from "./schedule.js";
import { isOver, roundsBegun } from "./summaries.js";

/** @typedef {import("../contests/feed.js").Feed<Tournament>} Feed */

const MAX_REASON = 200;

/**
 * @param {HTMLElement} panel
 * @param {Feed} feed
 * @param {Tournament} tournament
 * @param {Player | null} me
 * @param {boolean} ownsClub
 */
export function organiserControls(panel, feed, tournament, me, ownsClub) {
  const { status, paused, organiser, starts_at, weekly } = tournament;
  const organises = me !== null && organiser?.player_id === me.id;
  const names = tournament.standings.map(({ player }) => player).sort();
  const others = names.filter((name) => name !== me?.username);
  const rounds = roundsBegun(tournament).map(({ number }) => number);
  const goesOn = tournament.rounds.some((round) => round.status === "open");
  const post = (/** @type {string} */ action) => () => feed.post(action);
  const own = organises
    ? [
        status === "open" && button("Start now", post("start"), { class: "button primary" }),
        status === "open" && button("Schedule", () => askWhen(feed, tournament)),
        status === "running" && goesOn && !paused && button("Pause", post("pause")),
        paused && button("Resume", post("resume"), { class: "button primary" }),
        !isOver(tournament) &&
          others.length > 0 &&
          button("Remove a player", () => askWho(feed, others)),
        rounds.length > 0 && button("Strike a result", () => askWhich(feed, names, rounds)),
      ]
    : [];
  const mayEnd = (organises || ownsClub) && !isOver(tournament);
  const label = rounds.length ? "End early" : "Call it off";
  const ending =
    mayEnd && button(label, () => end(feed, tournament, label), { class: "button danger" });
  const controls = [...own, ending].filter(Boolean);
  panel.hidden = !controls.length;
  refill(panel, [status, paused, starts_at, weekly, names, rounds, controls.length], () => [
    h("h2", {}, "Run it"),
    h("div", { class: "row" }, ...controls),
  ]);
}

/** @type {(feed: Feed, tournament: Tournament) => void} */
const askWhen = (feed, tournament) =>
  askInDialog("Schedule", scheduleFields(tournament), "Save", (fields) =>
    feed.post("schedule", scheduleOf(fields)),
  );

/** @type {(feed: Feed, names: string[]) => void} */
function askWho(feed, names) {
  const warning = "All their results are struck, and they cannot join again. Everyone sees this.";
  const content = [field("Player", select("player", names)), h("p", {}, warning)];
  askInDialog("Remove a player", content, "Remove", (fields) => feed.post("remove", fields));
}

/** @type {(feed: Feed, names: string[], rounds: number[]) => void} */
function askWhich(feed, names, rounds) {
  const content = [
    field("Player", select("player", names)),
    field("Round", select("round", [...rounds].reverse())),
    field("Reason, which everyone sees", h("input", { name: "reason", maxlength: MAX_REASON })),
  ];
  askInDialog("Strike a result", content, "Strike", (fields) =>
    feed.post("strike", { ...fields, round: Number(fields.round) }),
  );
}

/** @type {(feed: Feed, tournament: Tournament, label: string) => Promise<void>} */
async function end(feed, { status, weekly }, label) {
  const text =
    status === "open"
      ? `No round will be played${weekly ? ", and it will not repeat" : ""}.`
      : "A round that is under way closes now, and counts as far as it got. No more will follow.";
  if (await confirmed(`${label}?`, text, label)) await feed.post("end");
}

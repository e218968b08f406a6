/** The organiser's controls. An owner of the tournament's club may only end it. */

import { refill } from "../contests/widgets.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { askInDialog, field, select } from "../ui/forms.js";
import { gettext, pgettext } from "../ui/words.js";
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
        status === "open" &&
          button(gettext("Start now"), post("start"), { class: "button primary" }),
        status === "open" && button(gettext("Schedule"), () => askWhen(feed, tournament)),
        status === "running" && goesOn && !paused && button(gettext("Pause"), post("pause")),
        paused && button(gettext("Resume"), post("resume"), { class: "button primary" }),
        !isOver(tournament) &&
          others.length > 0 &&
          button(gettext("Remove a player"), () => askWho(feed, others)),
        rounds.length > 0 &&
          button(gettext("Strike a result"), () => askWhich(feed, names, rounds)),
      ]
    : [];
  const mayEnd = (organises || ownsClub) && !isOver(tournament);
  const [label, question] = rounds.length
    ? [gettext("End early"), gettext("End early?")]
    : [gettext("Call it off"), gettext("Call it off?")];
  const ending =
    mayEnd &&
    button(label, () => end(feed, tournament, question, label), { class: "button danger" });
  const controls = [...own, ending].filter(Boolean);
  panel.hidden = !controls.length;
  refill(panel, [status, paused, starts_at, weekly, names, rounds, controls.length], () => [
    h("h2", {}, pgettext("heading of the organiser's controls", "Run it")),
    h("div", { class: "row" }, ...controls),
  ]);
}

/** @type {(feed: Feed, tournament: Tournament) => void} */
const askWhen = (feed, tournament) =>
  askInDialog(gettext("Schedule"), scheduleFields(tournament), gettext("Save"), (fields) =>
    feed.post("schedule", scheduleOf(fields)),
  );

/** @type {(feed: Feed, names: string[]) => void} */
function askWho(feed, names) {
  const warning = gettext(
    "All their results are struck, and they cannot join again. Everyone sees this.",
  );
  const content = [field(gettext("Player"), select("player", names)), h("p", {}, warning)];
  askInDialog(gettext("Remove a player"), content, gettext("Remove"), (fields) =>
    feed.post("remove", fields),
  );
}

/** @type {(feed: Feed, names: string[], rounds: number[]) => void} */
function askWhich(feed, names, rounds) {
  const content = [
    field(gettext("Player"), select("player", names)),
    field(gettext("Round"), select("round", [...rounds].reverse())),
    field(
      gettext("Reason, which everyone sees"),
      h("input", { name: "reason", dir: "auto", maxlength: MAX_REASON }),
    ),
  ];
  askInDialog(
    gettext("Strike a result"),
    content,
    pgettext("cancel a result", "Strike"),
    (fields) => feed.post("strike", { ...fields, round: Number(fields.round) }),
  );
}

/** @type {(feed: Feed, tournament: Tournament, question: string, label: string) => Promise<void>} */
async function end(feed, { status, weekly }, question, label) {
  const unplayed = weekly
    ? gettext("No round will be played, and it will not repeat.")
    : gettext("No round will be played.");
  const text =
    status === "open"
      ? unplayed
      : gettext(
          "A round that is under way closes now, and counts as far as it got. No more will follow.",
        );
  if (await confirmed(question, text, label)) await feed.post("end");
}

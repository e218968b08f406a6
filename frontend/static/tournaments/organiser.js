/** The organiser's controls. An owner of the tournament's club may only end it. */

import { Feed } from "../contests/feed.js";
import { refill } from "../contests/widgets.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { askInDialog, field, select } from "../ui/forms.js";
import { gettext, pgettext } from "../ui/words.js";
import { ScheduleFields } from "./schedule.js";
import { isOver, roundsBegun, stageOf } from "./summaries.js";

export const RUN_IT = pgettext("heading of the organiser's controls", "Run it");
const MAX_REASON = 200;

/**
 * @param {HTMLElement} panel
 * @param {Feed<Tournament>} feed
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
  const mayPause =
    goesOn && !paused && (rounds.length > 0 || (status !== "open" && tournament.delay));
  const post = (/** @type {string} */ action) => () => feed.post(action);
  const { removed } = tournament;
  const isOpen = status === "open";
  // Whatever takes the place of "Start now" only opens a dialog.
  const own = organises
    ? [
        isOpen && button(gettext("Start now"), post("start"), { class: "button primary" }),
        isOpen && button(gettext("Schedule"), () => askWhen(feed, tournament)),
        isOpen && linkButton(gettext("Change the terms"), `${feed.path}/terms`),
        !isOver(tournament) &&
          others.length > 0 &&
          button(gettext("Remove a player"), () => askWho(feed, others)),
        !isOver(tournament) &&
          removed.length > 0 &&
          button(gettext("Readmit a player"), () => askWhoAgain(feed, removed)),
        rounds.length > 0 &&
          button(gettext("Strike a result"), () => askWhich(feed, names, rounds)),
        mayPause && button(gettext("Pause"), post("pause")),
        paused && button(gettext("Resume"), post("resume"), { class: "button primary" }),
      ]
    : [];
  const mayEnd = (organises || ownsClub) && !isOver(tournament);
  const [label, question] = rounds.length
    ? [gettext("End early"), gettext("End early?")]
    : [gettext("Call it off"), gettext("Call it off?")];
  const end = async () => {
    if (await confirmed(question, whatEnds(tournament), label)) await feed.post("end");
  };
  const controls = [...own, mayEnd && button(label, end, { class: "button danger" })].filter(
    Boolean,
  );
  panel.hidden = !controls.length;
  const when = [starts_at, weekly, tournament.time_zone, tournament.moved_from];
  refill(panel, [status, paused, when, names, removed, rounds, controls.length], () => controls);
}

/**
 * The same in a dialog, for an organiser who is at the table.
 * @param {string} path the tournament's
 * @param {Player | null} me
 */
export function openControls(path, me) {
  const panel = h("div", { class: "choices" });
  const stage = h("p", { role: "status" });
  const show = (/** @type {Tournament} */ tournament) => {
    setText(stage, gettext("%(title)s. %(detail)s", stageOf(tournament)));
    organiserControls(panel, feed, tournament, me, false);
  };
  /** @type {Feed<Tournament>} */
  const feed = new Feed(path, show, () => {}, { query: "?detail=round" });
  openDialog(RUN_IT, stage, panel).addEventListener("close", () => feed.close());
}

/** @type {(feed: Feed<Tournament>, tournament: Tournament) => void} */
function askWhen(feed, tournament) {
  const schedule = new ScheduleFields(tournament);
  const note = h("p", { class: "muted" }, gettext("The entrants are told of a new time."));
  askInDialog(gettext("Schedule"), [schedule.element, note], gettext("Save"), () =>
    feed.post("schedule", schedule.body),
  );
}

/** @type {(feed: Feed<Tournament>, names: string[]) => void} */
function askWho(feed, names) {
  const warning = gettext(
    "All their results are struck. They cannot join this or later weeks until you readmit them. Everyone sees this.",
  );
  const content = [field(gettext("Player"), select("player", names)), h("p", {}, warning)];
  askInDialog(gettext("Remove a player"), content, gettext("Remove"), (fields) =>
    feed.post("remove", fields),
  );
}

/** @type {(feed: Feed<Tournament>, removed: Entrant[]) => void} */
function askWhoAgain(feed, removed) {
  const names = removed.map(({ player }) => player).sort();
  const note = gettext("They get back their place and their results, and may join later weeks.");
  const content = [field(gettext("Player"), select("player", names)), h("p", {}, note)];
  askInDialog(gettext("Readmit a player"), content, gettext("Readmit"), (fields) =>
    feed.post("readmit", fields),
  );
}

/** @type {(feed: Feed<Tournament>, names: string[], rounds: number[]) => void} */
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

/** @param {Tournament} tournament */
function whatEnds(tournament) {
  const { status, weekly, next } = tournament;
  if (status === "open" && weekly) {
    return gettext(
      "No round will be played, and it will not repeat. To skip one week, schedule it for the week after.",
    );
  }
  const now = roundsBegun(tournament).length
    ? gettext(
        "A round that is under way closes now, and counts as far as it got. No more rounds follow.",
      )
    : gettext("No round will be played.");
  return next ? `${now} ${gettext("Next week’s still goes ahead.")}` : now;
}

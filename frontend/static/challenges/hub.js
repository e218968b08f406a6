/** The ways into a race or a challenge, and the player's own. */

import { rulingLine } from "../fair-play/ruling.js";
import { latest } from "../inbox/inbox.js";
import { api, patiently } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { blockButton } from "../people/blocking.js";
import { completeOpponent } from "../people/search.js";
import { reminderLine } from "../tournaments/lines.js";
import { button, linkButton, segmented } from "../ui/controls.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { suitCount } from "../ui/format.js";
import { store, stored } from "../ui/storage.js";
import { attempt, toast } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";
import { makesChallenge } from "./create.js";
import { challengeLink, showHistory } from "./history.js";
import { Pairing } from "./pairing.js";
import { chosen, suitChoice } from "./suits.js";

/** @type {[string, string][]} */
const STRENGTHS = [
  ["beginner", pgettext("the computer's strength", "Beginner")],
  ["club", pgettext("the computer's strength", "Club")],
  ["expert", pgettext("the computer's strength", "Expert")],
];
const STRENGTH_KEY = "computer-strength";
const SMALL = { class: "button small" };
const SMALL_MAIN = { class: "button small primary" };

/** @type {[Challenge["mode"], string][]} */
const MODES = [
  ["race", gettext("Together, now")],
  ["async", gettext("Within a week")],
];

const opponent = new URLSearchParams(location.search).get("opponent");
/** @type {Challenge["mode"]} */
let mode = opponent ? "async" : "race";
let [strength] = STRENGTHS.find(([name]) => name === stored(STRENGTH_KEY)) ?? STRENGTHS[0];

/** @type {(notice: Notice, ...actions: Node[]) => HTMLElement} */
function noticeLine(notice, ...actions) {
  const below = h("small", { class: "below" }, `${suitCount(notice.suits)} · ${notice.news}`);
  const text = h("div", {}, challengeLink(notice, notice.rivals), below);
  return h("li", {}, text, h("div", { class: "row" }, ...actions));
}

/** @param {Notice} notice */
function invitation(notice) {
  const path = `/challenges/${notice.id}`;
  const accept = () => api.post(`${path}/join`).then(() => location.assign(path));
  const decline = button(gettext("Decline"), () => api.post(`${path}/decline`), SMALL);
  const block = notice.sender ? [blockButton(notice.sender, undefined, SMALL)] : [];
  return noticeLine(notice, ...block, decline, button(gettext("Accept"), accept, SMALL_MAIN));
}

/** @param {Notice} notice */
const turn = (notice) =>
  noticeLine(notice, linkButton(gettext("Play"), `/challenges/${notice.id}`, SMALL_MAIN));

/** @param {Notice} notice */
function result(notice) {
  const path = `/challenges/${notice.id}`;
  const dismiss = button(gettext("Dismiss"), () => api.post(`${path}/seen`), SMALL);
  return noticeLine(notice, dismiss, linkButton(gettext("See"), path, SMALL_MAIN));
}

async function showMine() {
  const { invitations = [], lobbies = [], your_turn = [], results = [] } = latest.inbox ?? {};
  const lines = [
    ...(latest.inbox?.rulings ?? []).map(rulingLine),
    ...invitations.map(invitation),
    ...[...lobbies, ...your_turn].map(turn),
    ...(latest.inbox?.tournaments ?? []).map(reminderLine),
    ...results.map(result),
  ];
  fill(byId("notices"), ...lines);
  byId("waiting").hidden = !lines.length;
  const me = await patiently(currentPlayer);
  byId("mine").hidden = !me;
  if (me) await showHistory(byId("history"), me);
}

/** @param {string} choice */
function chooseStrength(choice) {
  strength = choice;
  store(STRENGTH_KEY, choice);
}

/** @param {Challenge["mode"]} choice */
function chooseMode(choice) {
  mode = choice;
  setText(byId("make"), mode === "race" ? gettext("Open a lobby") : gettext("Make a challenge"));
  setText(
    byId("usual-limit"),
    mode === "race" ? gettext("30 minutes") : pgettext("time limit", "None"),
  );
  document.getElementById("listing")?.toggleAttribute("hidden", mode !== "race");
  byId("half-hour").hidden = mode === "race";
}

fill(
  byId("suits"),
  suitChoice(() => pairing.showQueues()),
);
fill(byId("strength"), segmented(gettext("Strength"), STRENGTHS, strength, chooseStrength));

makesChallenge("computer", () => ({ suits: chosen.suits, computer: strength }));
makesChallenge("friends", ({ seats, undo, time_limit, listed }) => ({
  mode,
  suits: chosen.suits,
  seats: Number(seats),
  undo: Boolean(undo),
  listed: mode === "race" && Boolean(listed),
  time_limit: Number(time_limit) || null,
}));
fill(byId("mode"), segmented(gettext("When"), MODES, mode, chooseMode));
chooseMode(mode);
completeOpponent();
if (opponent) {
  /** @type {HTMLInputElement} */ (byId("opponent")).value = opponent;
  byId("friends").scrollIntoView();
}

const pairing = new Pairing(() => strength);
if (["#pair", "#again"].includes(location.hash)) {
  if (location.hash === "#again") toast(gettext("That rival has gone. Looking for another…"));
  history.replaceState(null, "", location.pathname + location.search);
  attempt(() => pairing.start());
}

document.addEventListener("inbox", () => attempt(showMine));
attempt(showMine);

/** A challenge's page. It shows the lobby, the table or the overview, as the challenge stands. */

import { api, patiently } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { isBlocked } from "../people/blocking.js";
import { byId, h } from "../ui/dom.js";
import { SITE_NAME } from "../ui/site-name.js";
import { gettext } from "../ui/words.js";
import { ChallengeFeed } from "./feed.js";
import { Lobby } from "./lobby.js";
import { Overview } from "./overview.js";
import { Racing } from "./race-table.js";
import { rematching } from "./rematch.js";
import { entryOf, isAmong, summaryOf } from "./summaries.js";

const main = byId("challenge");
const viewer = { me: await patiently(currentPlayer) };
const offline = h(
  "p",
  { class: "offline", role: "status", hidden: true },
  gettext("Reconnecting…"),
);
main.before(offline);

/** @type {ChallengeScreen | undefined} */
let screen;
/** @type {Challenge} */
let latest;
/** The table can know that its game has ended before the challenge is heard to say so. */
let gameOver = false;

const feed = new ChallengeFeed(main.dataset.id ?? "", hear, (reachable) => {
  // The table has its own sign for this.
  offline.hidden = reachable || screen instanceof Racing;
});

/** @param {Challenge} challenge */
function hear(challenge) {
  if (latest && challenge.rematch !== latest.rematch) followRematch(challenge);
  const wasReady = screen instanceof Lobby && screen.isReady;
  latest = challenge;
  if (wasReady && challenge.origin === "pairing" && challenge.status === "cancelled") {
    return location.replace(`/race?suits=${challenge.deal.suits}#again`);
  }
  show();
}

/** Whoever is looking at a race's results, or at an abandoned rematch, is carried over. */
async function followRematch(/** @type {Challenge} */ challenge) {
  const { rematch, mode, status } = challenge;
  const idle = screen instanceof Lobby || (screen instanceof Overview && !rematching.now);
  const ofTheRoom =
    status === "cancelled" || isAmong([...challenge.standings, ...challenge.dropped], viewer.me);
  if (!(rematch && mode === "race" && idle && ofTheRoom)) return;
  if (await isFromBlocked(rematch).catch(() => false)) return;
  location.assign(`/challenges/${rematch}#join`);
}

/** @param {string} id of a rematch */
async function isFromBlocked(id) {
  /** @type {Challenge} */
  const { standings, host } = await api.get(`/challenges/${id}`);
  const asker = standings.find((entry) => entry.player_id === host);
  return Boolean(viewer.me && asker && (await isBlocked(asker.player)));
}

function leaveTable() {
  gameOver = true;
  show();
}

function show() {
  const { me } = viewer;
  const seated = screen instanceof Racing || entryOf(latest, me)?.status === "playing";
  if (me && seated && !gameOver) {
    change(Racing, () => new Racing(main, feed, me, latest, leaveTable));
  } else if (latest.mode === "race" && latest.status === "open") {
    change(Lobby, () => new Lobby(main, feed, viewer, latest));
  } else {
    change(Overview, () => new Overview(main, feed, viewer, latest));
  }
  screen?.show(latest);
  document.title = `${tabTitle()} · ${SITE_NAME}`;
}

/** A player who has gone to another tab to send the link must see that the race is on. */
function tabTitle() {
  if (screen instanceof Racing) return gettext("Your clock is running");
  if (screen instanceof Lobby) return latest.starts_at ? gettext("Get set…") : gettext("Live race");
  return summaryOf(latest, viewer.me).title;
}

/** @type {(kind: Function, open: () => ChallengeScreen) => void} */
function change(kind, open) {
  if (screen instanceof kind) return;
  screen?.close?.();
  main.className = "page";
  screen = open();
}

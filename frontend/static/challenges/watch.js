/** A challenge for a projector: the way in, the countdown, then everyone's progress. */

import { arrange, caption, showReach } from "../contests/projector.js";
import { Racers } from "../contests/racers.js";
import { refill } from "../contests/widgets.js";
import { byId, setText } from "../ui/dom.js";
import { clockTime } from "../ui/format.js";
import { gettext, ngettext } from "../ui/words.js";
import { ChallengeFeed } from "./feed.js";
import { hasRoom, notesOn, sentences, summaryOf, termsOf } from "./summaries.js";
import { roster } from "./widgets.js";

const TICK_MS = 100;

const main = byId("watch");
const racers = new Racers(gettext("Standings"));
/** @type {Challenge | undefined} */
let latest;

const feed = new ChallengeFeed(main.dataset.id ?? "", show, showReach);

/** @param {Challenge} challenge */
function show(challenge) {
  const { mode, status, standings, invited, declined, seats, starts_at, rematch } = challenge;
  if (latest && rematch && rematch !== latest.rematch) {
    location.assign(`/challenges/${rematch}/watch`);
  }
  latest = challenge;
  const inLobby = mode === "race" && status === "open";
  const taken = ngettext(
    "%(taken)s of %(count)s seat taken",
    "%(taken)s of %(count)s seats taken",
    seats,
    { taken: standings.length },
  );
  const { title, detail } = inLobby
    ? {
        title: starts_at
          ? gettext("Get set…")
          : hasRoom(challenge)
            ? gettext("Join the race")
            : gettext("The race is full"),
        detail: taken,
      }
    : summaryOf(challenge, null);
  caption(title, sentences(detail, notesOn(challenge)), termsOf(challenge));
  byId("way-in").hidden = !hasRoom(challenge);
  arrange(standings.length + (inLobby ? invited.length + declined.length : 0));
  refill(byId("field"), inLobby && [standings, invited, declined], () => [
    inLobby ? roster(challenge) : racers.element,
  ]);
  racers.show(status === "cancelled" ? [] : standings);
  tick();
}

function tick() {
  const { status, starts_at, closes_at } = latest ?? {};
  let time = "";
  if (starts_at && status === "open") {
    time = String(Math.max(1, Math.ceil(feed.msUntil(starts_at) / 1000)));
  } else if (starts_at && closes_at && status === "running") {
    time = gettext("%(time)s left", { time: clockTime(feed.msUntil(closes_at)) });
  }
  setText(byId("clock"), time);
}

setInterval(tick, TICK_MS);

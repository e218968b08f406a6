/** A tournament for a projector: the way in, each round, the standings between, and the podium. */

import { Feed } from "../contests/feed.js";
import { pointsText } from "../contests/points.js";
import { arrange, caption, MOST_ROWS, showReach } from "../contests/projector.js";
import { Racers } from "../contests/racers.js";
import { nameOf, place, refill } from "../contests/widgets.js";
import { byId, h, setText } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/words.js";
import { podium } from "./podium.js";
import { clockOf, roundUnderWay, stageOf, termsOf } from "./summaries.js";

const TICK_MS = 100;
/** More could not be read from the back of a room. */
const MOST_SHOWN = 3 * MOST_ROWS;
const GONE = gettext(
  "There is no such tournament, or it is a club’s. Log in as a member to show it.",
);

const racers = new Racers(gettext("This round"));
/** @type {Tournament | undefined} */
let latest;

/** @type {Feed<Tournament>} */
const feed = new Feed(`/tournaments/${byId("watch").dataset.id}`, show, reach, {
  query: "?detail=round",
});

/** @type {(reachable: boolean, gone?: boolean) => void} */
function reach(reachable, gone) {
  showReach(reachable || Boolean(gone));
  if (gone) caption(gettext("Not found"), GONE, []);
}

/** @param {Tournament} tournament */
function show(tournament) {
  latest = tournament;
  const { name, status, standings } = tournament;
  const round = roundUnderWay(tournament);
  const players = (round?.standings ?? standings).length;
  const ended = status === "finished";
  const more =
    !ended && players > MOST_SHOWN
      ? ngettext(
          "The first %(count)s of %(players)s is shown.",
          "The first %(count)s of %(players)s are shown.",
          MOST_SHOWN,
          { players },
        )
      : "";
  const { title, detail } = stageOf(tournament);
  const inLobby = status === "open";
  caption(inLobby ? name : title, `${detail} ${more}`.trim(), [
    ...(inLobby ? [] : [name]),
    ...termsOf(tournament),
  ]);
  byId("way-in").hidden = !tournament.joinable || Boolean(round && tournament.mode === "race");
  arrange(Math.min(players, MOST_SHOWN));
  if (round) racers.show(round.standings.slice(0, MOST_SHOWN));
  refill(byId("field"), round ? "racers" : [ended, standings], () => [
    round ? racers.element : ended ? podium(standings) : totals(standings.slice(0, MOST_SHOWN)),
  ]);
  tick();
}

/** @param {Total[]} standings */
function totals(standings) {
  const line = (/** @type {Total} */ total) => {
    const gained = total.by_round.at(-1);
    const score = [
      gained ? h("small", { dir: "ltr" }, `+${pointsText(gained)}`) : "",
      pointsText(total.points),
    ];
    const begun = total.by_round.length > 0;
    return h(
      "li",
      {},
      begun && place(total.points ? total : { rank: null }),
      nameOf(total),
      h("span", { class: "row" }, ...(begun ? score : [])),
    );
  };
  return h(
    "ol",
    { class: "listing roster", "aria-label": gettext("Standings") },
    ...standings.map(line),
  );
}

function tick() {
  setText(byId("clock"), latest ? clockOf(latest, (instant) => feed.msUntil(instant)) : "");
}

setInterval(tick, TICK_MS);

/** The player's side of a daily: how to begin it, or how it went. */

import { coachLink } from "../contests/widgets.js";
import { emptyNote, headline, resultFigures, resultNote, showNote } from "../game/result.js";
import { api } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { LiveSocket } from "../net/socket.js";
import { button, linkButton } from "../ui/controls.js";
import { copy } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { clockTime, counted, moment, ordinal, parLine, reviewState } from "../ui/format.js";

/** @typedef {{rank: number, guest: boolean, standings: Standings | null}} Placing */

/** @param {Daily} daily */
export const dailyPath = ({ date, deal }) => `/daily/${date}/${deal.suits}`;

/** @param {Daily} daily a closed one */
export async function practise(daily) {
  await ensurePlayer();
  const game = await api.post(`${dailyPath(daily)}/practice`);
  location.assign(`/?game=${game.id}`);
}

/**
 * An ended game can be held for review, and then approved or voided, while its page is open.
 * @param {Game | null} game
 * @param {() => void} onChange
 */
export function followReview(game, onChange) {
  if (!game || game.status === "playing") return null;
  return new LiveSocket(`/ws/games/${game.id}`, {
    onMessage: (/** @type {{game: Game}} */ { game: latest }) => {
      if (resultNote(latest) !== resultNote(game)) onChange();
    },
  });
}

/**
 * Names no card and no move.
 * @param {Daily} daily
 * @param {Game} game
 * @param {string} place empty if there is none
 */
function shareLine(daily, game, place) {
  const streak = daily.my_game?.streak ?? 0;
  const won = game.status === "won";
  const par = game.deal.par ? ` (par ${game.deal.par})` : "";
  const runs = game.position.runs.length;
  return [
    `🕷️ Spider Arena ${daily.date}`,
    counted(game.deal.suits, "suit"),
    won ? `won in ${clockTime(game.elapsed_ms)}, ${game.move_count} moves${par}` : `${runs}/8 runs`,
    won && game.looked_ahead && game.clean_first && "looked ahead",
    reviewState(game),
    place,
    won && streak > 1 && `${streak}-day streak`,
    location.origin + dailyPath(daily),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Daily} daily
 * @param {Game} game an ended one
 * @param {Placing} placing
 */
export function resultCard(daily, game, placing) {
  const counts = game.ranked && !game.held && !game.voided;
  const rank = counts ? placing.rank : 0;
  const { me, count, wins } = placing.standings ?? {};
  const place = counts && me?.rank ? `${ordinal(me.rank)} of ${count}` : "";
  const line = shareLine(daily, game, rank ? `#${rank}` : place);
  const signUp = h("a", { href: `/signup?next=${dailyPath(daily)}` }, "Sign up");
  const unlisted = placing.guest && counts && game.move_count > 0;
  const reward =
    game.status === "won" ? "put this win on the leaderboard" : "get a place in the standings";
  return [
    h("h2", {}, headline(game), rank > 0 && ` You are #${rank}.`),
    place && h("p", { class: "par" }, `You placed ${place}; ${wins || "nobody"} won.`),
    resultFigures(game),
    game.deal.par && h("p", { class: "par" }, parLine(game)),
    showNote(emptyNote(), game),
    !game.ranked && unrankedNote(),
    unlisted && h("p", {}, signUp, ` to ${reward}.`),
    h("p", { class: "share", id: "share" }, line),
    button("Copy result", () => copy(line), { icon: "link", class: "button primary" }),
    daily.closed
      ? coachLink(game.id)
      : h("p", { class: "muted" }, "Replays and the coach open when this daily closes."),
  ];
}

export const unrankedNote = () =>
  h(
    "p",
    { class: "muted" },
    "The server was restored from a backup, and this deal may have become known. Games that had not ended by then are not ranked.",
  );

/** @param {Daily} daily a closed one */
export const afterClose = (daily) =>
  h(
    "div",
    { class: "choices" },
    button("Practise this deal", () => practise(daily), { icon: "play" }),
    daily.deal.par && linkButton("Watch par", `${dailyPath(daily)}/par`, { icon: "eye" }),
  );

/** @param {Game} game in another daily than the one on show, such as yesterday's */
export const resumeLine = ({ contest, deal, created_at }) =>
  h(
    "p",
    { class: "panel row apart" },
    `Your clock is still running in the daily of ${counted(deal.suits, "suit")} that you began on ${moment(created_at)}.`,
    linkButton("Resume", contest?.url ?? "", { class: "button primary" }),
  );

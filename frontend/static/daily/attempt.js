/** The player's side of a daily: how to begin it, or how it went. */

import { coachLink } from "../contests/widgets.js";
import { emptyNote, headline, resultFigures, resultNote, showNote } from "../game/result.js";
import { api } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { LiveSocket } from "../net/socket.js";
import { button, linkButton } from "../ui/controls.js";
import { copy } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { clockTime, ordinal, parLine, reviewState, suitCount } from "../ui/format.js";
import { SITE_NAME } from "../ui/site-name.js";
import { gettext, ngettext, woven } from "../ui/words.js";

/** @typedef {{guest: boolean, standings: Standings | null}} Placing */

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
  const facts = { time: clockTime(game.elapsed_ms), par: game.deal.par ?? 0 };
  const win = facts.par
    ? ngettext(
        "won in %(time)s, %(count)s move (par %(par)s)",
        "won in %(time)s, %(count)s moves (par %(par)s)",
        game.move_count,
        facts,
      )
    : ngettext(
        "won in %(time)s, %(count)s move",
        "won in %(time)s, %(count)s moves",
        game.move_count,
        facts,
      );
  const runs = game.position.runs.length;
  return [
    `🕷️ ${SITE_NAME} ${daily.date}`,
    suitCount(game.deal.suits),
    won ? win : gettext("%(finished)s/8 runs", { finished: runs }),
    won && game.looked_ahead && game.clean_first && gettext("looked ahead"),
    reviewState(game),
    place,
    won && streak > 1 && ngettext("%(count)s-day streak", "%(count)s-day streak", streak),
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
  const { me, count = 0, wins } = placing.standings ?? {};
  const standing = counts && me?.rank ? { nth: ordinal(me.rank), players: count } : null;
  const rank = (standing && game.status === "won" && me?.rank) || 0;
  const place = standing ? gettext("%(nth)s of %(players)s", standing) : "";
  const placed =
    standing &&
    (wins
      ? ngettext(
          "You placed %(nth)s of %(players)s; %(count)s won.",
          "You placed %(nth)s of %(players)s; %(count)s won.",
          wins,
          standing,
        )
      : gettext("You placed %(nth)s of %(players)s; nobody won.", standing));
  const line = shareLine(daily, game, rank ? gettext("#%(rank)s", { rank }) : place);
  const signUp = h("a", { href: `/signup?next=${dailyPath(daily)}` }, gettext("Sign up"));
  const unlisted = placing.guest && counts && game.move_count > 0;
  const reward =
    game.status === "won"
      ? // Translators: the place holds the link “Sign up”.
        gettext("%(sign_up)s to put this win on the leaderboard.")
      : // Translators: the place holds the link “Sign up”.
        gettext("%(sign_up)s to get a place in the standings.");
  return [
    h("h2", {}, headline(game), ...(rank ? [" ", gettext("You are #%(rank)s.", { rank })] : [])),
    placed && h("p", { class: "par" }, placed),
    resultFigures(game),
    game.deal.par && h("p", { class: "par" }, parLine(game)),
    showNote(emptyNote(), game),
    !game.ranked && unrankedNote(),
    unlisted && h("p", {}, ...woven(reward, { sign_up: signUp })),
    h("p", { class: "share", id: "share" }, line),
    button(gettext("Copy result"), () => copy(line), { icon: "link", class: "button primary" }),
    daily.closed
      ? coachLink(game.id)
      : h("p", { class: "muted" }, gettext("Replays and the coach open when this daily closes.")),
  ];
}

export const unrankedNote = () =>
  h(
    "p",
    { class: "muted" },
    gettext(
      "The server was restored from a backup, and this deal may have become known. Games that had not ended by then are not ranked.",
    ),
  );

/** @param {Daily} daily a closed one */
export const afterClose = (daily) =>
  h(
    "div",
    { class: "choices" },
    button(gettext("Practise this deal"), () => practise(daily), { icon: "play" }),
    daily.deal.par && linkButton(gettext("Watch par"), `${dailyPath(daily)}/par`, { icon: "eye" }),
  );

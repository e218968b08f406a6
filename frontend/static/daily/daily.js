/** A daily. Its own address goes straight to the table while the player's clock is running. */

import { ContestGame } from "../game/contest-game.js";
import { mountGame } from "../game/live.js";
import { ApiError, api, patiently, serverNow } from "../net/api.js";
import { currentPlayer, ensurePlayer } from "../net/session.js";
import { SUIT_COUNTS } from "../rules/cards.js";
import { button, figures, linkButton } from "../ui/controls.js";
import { difficultyMeter, suitMarks } from "../ui/deal-marks.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { dayName, suitCount, timeLeft } from "../ui/format.js";
import { levelPicker } from "../ui/levels.js";
import { options, setOptions } from "../ui/options.js";
import { gettext, ngettext, pgettext, woven } from "../ui/words.js";
import { afterClose, dailyPath, followReview, resultCard, unrankedNote } from "./attempt.js";
import { Leaderboard } from "./leaderboard.js";
import { followStandings } from "./standings.js";

const GRADE_POLL_MS = 5000;
const NO_SUCH_DAY = gettext(
  "There is no daily for that date. The archive lists every day that had one.",
);

const main = byId("daily");
const date = main.dataset.date || "today";
const asked = Number(main.dataset.suits || new URLSearchParams(location.search).get("suits"));
const countdown = h("span", { role: "timer" });

let suits = SUIT_COUNTS.includes(asked) ? asked : options.dailySuits;
/** Ends what the deal on show has running. */
let showing = new AbortController();

/** @param {boolean} resume whether a game in progress goes on the table at once */
async function show(resume) {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  byId("to-archive").setAttribute("href", `/daily/archive?suits=${suits}`);
  /** @param {Error} error */
  const explain = (error) => {
    if (signal.aborted) return;
    const isUnknown = error instanceof ApiError && ["invalid", "not_found"].includes(error.code);
    fill(
      byId("attempt"),
      h("p", { class: "empty", role: "status" }, isUnknown ? NO_SUCH_DAY : error.message),
      isUnknown && linkButton(gettext("Play today’s deal"), "/daily", { class: "button primary" }),
    );
    for (const id of ["facts", "rules", "proof", "leaderboard", "standings"])
      byId(id).hidden = true;
  };
  const found = await patiently(load, explain).catch(explain);
  if (!found || signal.aborted) return;
  const { daily, game, streak, guest } = found;
  if (resume && game?.status === "playing") return void play(daily, game);

  showDeal(daily, streak);
  /** @type {import("./attempt.js").Placing} */
  const placing = { guest, standings: null };
  /** @param {Standings} standings */
  const place = (standings) => {
    placing.standings = standings;
    if (game && game.status !== "playing") showAttempt(daily, game, placing);
  };
  showAttempt(daily, game, placing);
  const refresh = followStandings(byId("standings"), dailyPath(daily), place, signal);
  const board = new Leaderboard(byId("leaderboard"), daily, refresh);
  const review = followReview(game, () => show(false));
  const timers = [
    setInterval(() => tick(daily), 250),
    setInterval(() => awaitGrades(daily, streak, signal), GRADE_POLL_MS),
  ];
  signal.addEventListener("abort", () => {
    board.close();
    review?.close();
    timers.forEach(clearInterval);
  });
}

async function load() {
  /** @type {[Daily, Player | null]} */
  const [daily, player] = await Promise.all([api.get(`/daily/${date}/${suits}`), currentPlayer()]);
  /** @type {[Game | null, {streaks: {suits: number, current: number}[]} | null]} */
  const [game, mine] = await Promise.all([
    daily.my_game && api.get(`/games/${daily.my_game.game}`),
    player && api.get("/me/streaks"),
  ]);
  const streak = mine?.streaks.find((each) => each.suits === suits)?.current ?? 0;
  return { daily, game, streak, guest: player?.guest ?? true };
}

/**
 * Par and difficulty may follow a daily's publication.
 * @param {Daily} daily
 * @param {number} streak
 * @param {AbortSignal} signal
 */
async function awaitGrades(daily, streak, signal) {
  if (daily.closed || (daily.deal.par && daily.deal.difficulty)) return;
  const fresh = await api.get(dailyPath(daily)).catch(() => null);
  if (fresh && !signal.aborted) showDeal(Object.assign(daily, { deal: fresh.deal }), streak);
}

/** @param {Daily} daily */
const isOpen = (daily) => serverNow() < Date.parse(daily.ends_at);

/**
 * @param {Daily} daily
 * @param {number} streak
 */
function showDeal(daily, streak) {
  const { deal, closed } = daily;
  const timing = closed
    ? gettext("Status")
    : isOpen(daily)
      ? pgettext("before a countdown", "Next deal in")
      : pgettext("before a countdown", "Closes in");
  countdown.dataset.until = closed ? "" : isOpen(daily) ? daily.ends_at : daily.closes_at;
  tick(daily);
  setText(byId("day"), dayName(daily.date, "full"));
  fill(
    byId("facts"),
    h("div", { class: "row apart" }, h("h2", {}, suitCount(deal.suits)), suitMarks(deal.suits)),
    figures({
      [gettext("Difficulty")]: difficultyMeter(deal),
      [gettext("Par")]: deal.par ?? "–",
      [timing]: countdown,
      [gettext("Your streak")]: ngettext("%(count)s day", "%(count)s days", streak),
    }),
  );
  setText(byId("commitment"), deal.commitment ?? "");
  setText(byId("secret"), deal.secret ?? gettext("shown when this daily closes"));
  for (const id of ["facts", "proof", "leaderboard"]) byId(id).hidden = false;
}

/** @param {Daily} daily */
function tick(daily) {
  const { until } = countdown.dataset;
  const left = until ? Date.parse(until) - serverNow() : Infinity;
  setText(countdown, daily.closed ? pgettext("a contest's state", "Closed") : timeLeft(left));
  // A few seconds' grace, so that the server has surely turned the day too.
  if (left < -GRADE_POLL_MS) {
    countdown.dataset.until = "";
    show(false);
  }
}

/**
 * @param {Daily} daily
 * @param {Game | null} game
 * @param {import("./attempt.js").Placing} placing
 */
function showAttempt(daily, game, placing) {
  const start = async () => {
    await ensurePlayer();
    const begun = await api.post(`${dailyPath(daily)}/play`);
    if (location.pathname !== dailyPath(daily)) history.pushState(null, "", dailyPath(daily));
    play(daily, begun).greet(
      ngettext(
        "The daily, %(count)s suit. Your clock is running.",
        "The daily, %(count)s suits. Your clock is running.",
        begun.deal.suits,
      ),
    );
  };
  const go = { icon: /** @type {const} */ ("play"), class: "button primary start" };
  let content;
  if (game?.status === "playing") {
    content = [h("p", {}, gettext("Your clock is running.")), button(gettext("Resume"), start, go)];
  } else if (game) {
    content = resultCard(daily, game, placing);
  } else if (isOpen(daily) && placing.guest && !daily.guests) {
    const way = `?next=${dailyPath(daily)}`;
    content = [
      linkButton(gettext("Sign up to play"), `/signup${way}`, go),
      h(
        "p",
        {},
        gettext("The daily needs an account here."),
        " ",
        h("a", { href: `/login${way}` }, gettext("Log in")),
      ),
    ];
  } else if (isOpen(daily)) {
    content = [!daily.ranked && unrankedNote(), button(pgettext("verb", "Start"), start, go)];
  } else {
    const link = h("a", { href: "/daily" }, gettext("Play today’s daily"));
    // Translators: the place holds the link “Play today’s daily”.
    content = [h("p", {}, ...woven(gettext("This day is over. %(link)s."), { link }))];
  }
  byId("rules").hidden = Boolean(game) || !isOpen(daily) || !daily.ranked;
  byId("clean-first").hidden = !daily.clean_first;
  fill(byId("attempt"), ...content, daily.closed && afterClose(daily));
}

/**
 * @param {Daily} daily
 * @param {Game} game
 */
function play(daily, game) {
  showing.abort();
  // Its own address, so that the page does not call the player to the table that they are at.
  history.replaceState(null, "", dailyPath(daily));
  document.dispatchEvent(new Event("address"));
  main.className = "stage";
  const seat = h("div", { class: "seat" });
  fill(main, h("h1", { class: "visually-hidden" }, gettext("Daily Spider")), seat);
  const result = () => [
    linkButton(gettext("See the leaderboard"), dailyPath(daily), { class: "button primary" }),
  ];
  addEventListener("popstate", () => location.reload());
  return mountGame(seat, new ContestGame(game), { result });
}

fill(
  byId("suits"),
  levelPicker(suits, (chosen) => {
    suits = chosen;
    setOptions({ dailySuits: suits });
    history.replaceState(
      null,
      "",
      date === "today" ? `/daily?suits=${suits}` : `/daily/${date}/${suits}`,
    );
    return show(false);
  }),
);
show(Boolean(main.dataset.date));

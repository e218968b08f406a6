/** The player's table in a round, with a warning before the round can close on them. */

import { Feed } from "../contests/feed.js";
import { RivalsTable } from "../contests/rivals-table.js";
import { api, patiently } from "../net/api.js";
import { lastPlayer } from "../net/session.js";
import { clockTime } from "../ui/format.js";
import { SITE_NAME } from "../ui/site-name.js";
import { gettext } from "../ui/words.js";
import { openControls, RUN_IT } from "./organiser.js";
import { roundUnderWay } from "./summaries.js";

const TICK_MS = 250;
/** As on the server: a race round closes once all who are left have not moved for this long. */
const IDLE_MS = 120_000;
const WARNING_MS = 30_000;
/** Everyone's cards come before anyone's view of their rivals, which a large field opens in turn. */
const CARDS_MS_A_PLAYER = 8;
const SPREAD_MS_A_PLAYER = 22;

export class RoundTable {
  #isRace = false;
  /** The game's clock at its last move. */
  #movedAtMs = 0;
  #game;
  #table;
  #feed;
  #ticks;

  /**
   * @param {HTMLElement} main
   * @param {string} path the tournament's
   * @param {Game} game
   * @param {Tournament} tournament as it was last seen
   * @param {() => void} onOver
   */
  constructor(main, path, game, { standings, organiser, mode }, onOver) {
    const [players, organises] = [standings.length, organiser?.player_id === lastPlayer()?.id];
    this.#game = game;
    const onGame = (/** @type {Game} */ latest) => {
      if (latest.move_count !== this.#game.move_count) this.#movedAtMs = latest.elapsed_ms;
      this.#game = latest;
    };
    this.#table = new RivalsTable(main, async () => game, onOver, onGame);
    // The strip takes its room now, so that the cards do not shift when the rivals appear.
    this.#table.show([], gettext("Your clock is running"));
    if (organises) this.#table.offer([RUN_IT, () => openControls(path, lastPlayer())]);
    const afterMs = players * (CARDS_MS_A_PLAYER + SPREAD_MS_A_PLAYER * Math.random());
    // For fair play, the server notes the browser at this request, and the cards came without one.
    if (mode === "race")
      setTimeout(() => api.post(`${path}/play?detail=brief`).catch(() => {}), afterMs);
    /** @type {Feed<Tournament>} */
    const feed = new Feed(
      path,
      (tournament) => this.#show(tournament),
      () => {},
      {
        query: "?detail=brief",
        afterMs,
      },
    );
    this.#feed = feed;
    this.#ticks = setInterval(() => this.#warn(), TICK_MS);
    document.title = [gettext("Your clock is running"), SITE_NAME].join(" · ");
    if (game.move_count) this.#findLastMove().catch(() => {});
  }

  close() {
    clearInterval(this.#ticks);
    this.#feed.close();
    this.#table.close();
  }

  /** After a reload, the player may have been idle for some time already. */
  async #findLastMove() {
    const { id, move_count, elapsed_ms } = this.#game;
    this.#movedAtMs = elapsed_ms;
    const log = await patiently(() => api.get(`/games/${id}/moves?after=${move_count - 1}`));
    if (this.#game.move_count === move_count) this.#movedAtMs = log.times_ms.at(-1);
  }

  /** @param {Tournament} tournament */
  #show(tournament) {
    const { mode, round, round_count, places } = tournament;
    const leaders = roundUnderWay(tournament)?.standings;
    this.#isRace = mode === "race";
    if (!leaders) return;
    const rank = places[lastPlayer()?.id ?? ""];
    const heading = [
      gettext("Round %(round)s/%(rounds)s", { round, rounds: round_count }),
      this.#isRace &&
        rank &&
        gettext("You: %(rank)s of %(players)s", { rank, players: Object.keys(places).length }),
    ];
    const rivals = leaders.filter(({ game }) => game !== this.#game.id);
    this.#table.show(this.#isRace ? rivals : [], heading.filter(Boolean).join(" · "));
  }

  #warn() {
    const { status, deadline } = this.#game;
    const idleLeft = this.#isRace ? this.#movedAtMs + IDLE_MS - this.#table.clock.ms : Infinity;
    const timeLeft = deadline ? this.#feed.msUntil(deadline) : Infinity;
    const left = Math.min(idleLeft, timeLeft);
    const time = clockTime(left + 999);
    const idle =
      idleLeft > 0
        ? gettext("Still there? Make a move, or the round can close on you in %(time)s", { time })
        : gettext("Make a move: the round closes as soon as nobody else is playing.");
    const text = timeLeft < idleLeft ? gettext("Your time is up in %(time)s", { time }) : idle;
    const cause = timeLeft < idleLeft ? "time" : idleLeft > 0 ? "idle" : "overdue";
    this.#table.warn(status === "playing" && left <= WARNING_MS ? cause : "", text);
  }
}

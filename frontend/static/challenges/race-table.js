/** The player's table, under their rivals' progress. */

import { RivalsTable } from "../contests/rivals-table.js";
import { api, patiently } from "../net/api.js";
import { gettext } from "../ui/words.js";
import { goToRematch } from "./rematch.js";
import { absenceOf, entryOf, hasEnded } from "./summaries.js";

const TICK_MS = 200;
/** Of those who have already played, the best this many are raced, and the host. */
const GHOSTS = 3;

export class Racing {
  /** @type {Map<string, Moment[]>} */
  #ghosts = new Map();
  #table;
  #ticks;
  #challenge;
  #feed;
  #me;

  /**
   * @param {HTMLElement} main
   * @param {import("./feed.js").ChallengeFeed} feed
   * @param {Player} me
   * @param {Challenge} challenge in which the player's game has begun
   * @param {() => void} onOver called once their game has ended, and any celebration too
   */
  constructor(main, feed, me, challenge, onOver) {
    this.#feed = feed;
    this.#me = me;
    this.#challenge = challenge;
    const id = entryOf(challenge, me)?.game;
    this.#table = new RivalsTable(main, () => api.get(`/games/${id}`), onOver);
    this.#ticks = setInterval(() => this.#tick(), TICK_MS);
  }

  /** @param {Challenge} challenge */
  show(challenge) {
    this.#challenge = challenge;
    if (challenge.mode === "async") this.#summonGhosts();
    this.#draw();
    if (challenge.decided) this.#table.offer([gettext("Rematch"), () => this.#rematch()]);
    else this.#table.offer();
  }

  close() {
    clearInterval(this.#ticks);
    this.#table.close();
  }

  get #rivals() {
    return this.#challenge.standings.filter((entry) => entry.player_id !== this.#me.id);
  }

  /** The game here is resigned, so that the others get their replays. */
  #rematch() {
    const game = entryOf(this.#challenge, this.#me)?.game;
    return goToRematch(this.#challenge, () => api.post(`/games/${game}/resign`));
  }

  #tick() {
    if (this.#ghosts.size) this.#draw();
    const others = { ...this.#challenge, standings: this.#rivals };
    const absence = absenceOf(others, (instant) => this.#feed.msUntil(instant));
    this.#table.warn(absence && "absence", absence);
  }

  #summonGhosts() {
    const { id, host } = this.#challenge;
    for (const [index, { player, player_id }] of this.#rivals.filter(hasEnded).entries()) {
      if (this.#ghosts.has(player_id) || (index >= GHOSTS && player_id !== host)) continue;
      this.#ghosts.set(player_id, []);
      patiently(() => api.get(`/challenges/${id}/ghost/${encodeURIComponent(player)}`)).then(
        ({ moments }) => this.#ghosts.set(player_id, moments),
        () => this.#ghosts.delete(player_id),
      );
    }
  }

  #draw() {
    const { mode, standings, decided } = this.#challenge;
    const runners = mode === "race" ? this.#rivals : this.#rivals.flatMap((e) => this.#atMyTime(e));
    const rank = entryOf(this.#challenge, this.#me)?.rank;
    const beaten = decided && decided !== this.#me.username;
    const place = beaten
      ? gettext("Decided. You may play on.")
      : gettext("You: %(rank)s of %(total)s", { rank: rank ?? "–", total: standings.length });
    this.#table.show(runners, runners.length && (mode === "race" || decided) ? place : "");
  }

  /**
   * One who has played, as they stood at this moment of their own game; one playing, as they stand.
   * @param {Standing} entry
   * @returns {import("../contests/racers.js").Runner[]}
   */
  #atMyTime(entry) {
    if (entry.status === "playing") return [{ ...entry, rank: null }];
    const { ms } = this.#table.clock;
    const moment = this.#ghosts.get(entry.player_id)?.findLast(({ time_ms }) => time_ms <= ms);
    const status = ms < entry.elapsed_ms ? "playing" : entry.status;
    return moment ? [{ ...entry, ...moment, status, rank: null, ghost: true }] : [];
  }
}

/** A challenge away from the table: the way to begin it, how it stands, or how it ended. */

import { commitmentNote } from "../contests/proof.js";
import { Banner, coachLink, refill, sharePanel } from "../contests/widgets.js";
import { reportButton } from "../fair-play/report.js";
import { api, patiently } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { clockTime, isSealed } from "../ui/format.js";
import { gettext } from "../ui/words.js";
import { Replays, splitsTable, standingsTable } from "./comparison.js";
import { goToRematch } from "./rematch.js";
import {
  absenceOf,
  entryOf,
  hasEnded,
  hasRoom,
  isAmong,
  keptSeats,
  mayBeInvited,
  notesOn,
  sentences,
  summaryOf,
  termsOf,
} from "./summaries.js";
import { blockSender, logInLink, spectatorLink, versusPath } from "./widgets.js";

const MAIN = { class: "button primary start" };
const TICK_MS = 250;

export class Overview {
  #banner = new Banner();
  #standings = h("div");
  #notes = h("p", { class: "muted patience" });
  #clock = h("p", { class: "muted patience", role: "timer" });
  #actions = h("div", { class: "choices" });
  #links = h("p", { class: "row links" });
  #proof = h("div", { class: "patience" });
  #splits = h("section", { class: "panel stack", hidden: true });
  #replays = new Replays();
  #seen = "";
  #splitsFor = "";
  #ticks;
  #sharing;
  #challenge;
  #feed;
  #viewer;

  /**
   * @param {HTMLElement} main
   * @param {import("./feed.js").ChallengeFeed} feed
   * @param {{me: Player | null}} viewer
   * @param {Challenge} challenge
   */
  constructor(main, feed, viewer, challenge) {
    this.#feed = feed;
    this.#viewer = viewer;
    this.#challenge = challenge;
    this.#sharing = sharePanel(challenge.url, `${feed.path}/qr.svg`);
    const parts = [this.#standings, this.#notes, this.#clock, this.#actions, this.#links];
    const panel = h(
      "section",
      { class: "panel stack" },
      this.#banner.element,
      ...parts,
      this.#proof,
    );
    const sides = h("div", { class: "sides" }, panel, this.#sharing, this.#splits);
    fill(main, sides, this.#replays.element);
    this.#ticks = setInterval(() => this.#tick(), TICK_MS);
  }

  /** @param {Challenge} challenge */
  show(challenge) {
    this.#challenge = challenge;
    const { me } = this.#viewer;
    const { standings, deal, status } = challenge;
    const watchable = this.#watchable.length > 0;
    const shown = standings.map((entry) => (hasEnded(entry) ? entry : { ...entry, elapsed_ms: 0 }));
    this.#banner.show(
      this.#canBegin ? this.#briefing() : summaryOf(challenge, me),
      challenge.deal.suits,
      termsOf(challenge),
    );
    refill(this.#standings, [shown, watchable], () => [standingsTable(shown, me, watchable)]);
    this.#standings.hidden = status === "cancelled" || !standings.length;
    const kept = mayBeInvited(challenge, me) && keptSeats(challenge);
    setText(this.#notes, sentences(kept, notesOn(challenge, me)));
    refill(this.#proof, [deal.secret, status], () => [
      status !== "cancelled" && commitmentNote(challenge),
    ]);
    this.#sharing.hidden = !(this.#mine && hasRoom(challenge));
    this.#offer();
    this.#link();
    this.#tick();
    this.#loadSplits();
    this.#markSeen();
  }

  close() {
    clearInterval(this.#ticks);
  }

  get #mine() {
    return entryOf(this.#challenge, this.#viewer.me);
  }

  get #isLive() {
    return ["open", "running"].includes(this.#challenge.status);
  }

  get #isInvited() {
    return this.#isLive && isAmong(this.#challenge.invited, this.#viewer.me);
  }

  get #canBegin() {
    const { mode, struck } = this.#challenge;
    if (mode === "race" || isAmong(struck, this.#viewer.me)) return false;
    return (
      this.#isLive && (this.#mine ? !this.#mine.game : this.#isInvited || hasRoom(this.#challenge))
    );
  }

  /** The ended games that may be replayed. One who can still play is not shown the way. */
  get #watchable() {
    const { deal, standings } = this.#challenge;
    return !isSealed(deal) && !this.#canBegin ? standings.filter(hasEnded) : [];
  }

  /** @returns {import("./summaries.js").Summary} */
  #briefing() {
    const { standings, host, origin } = this.#challenge;
    const paired = origin === "pairing";
    const sender = standings.find((entry) => entry.player_id === host);
    const rules = gettext(
      "You have one attempt, with no pause and no hints. Your clock runs from Start.",
    );
    if (!sender || sender === this.#mine) {
      const later = paired && gettext("You play first, and whoever asks next races your ghost.");
      const title = paired ? gettext("Set the pace") : gettext("Your challenge");
      return { title, detail: sentences(later, rules) };
    }
    const { player, feat, status } = sender;
    const ghost =
      feat &&
      (status === "won"
        ? // Translators: feat is a result, such as “4:07.3 and 120 moves”.
          gettext("They won this deal: %(feat)s. You will race their ghost.", { feat })
        : // Translators: feat is a result, such as “3 runs and 12 cards face down”.
          gettext("They got this far: %(feat)s. You will race their ghost.", { feat }));
    const stake =
      paired && gettext("If you do not begin within 24 hours of pairing, it is rated as a loss.");
    const title = paired
      ? gettext("You are paired with %(player)s", { player })
      : gettext("%(player)s challenges you", { player });
    return { title, detail: sentences(ghost, rules, stake) };
  }

  #offer() {
    const [challenge, { me }, mine] = [this.#challenge, this.#viewer, this.#mine];
    const { status, mode, origin, deal, decided, standings, host, rematch } = challenge;
    const sender = standings.find((entry) => entry.player_id === host);
    const [paired, settled] = [origin === "pairing", !this.#isLive || Boolean(decided)];
    const played = status === "finished" || Boolean(decided);
    const abandoned = status === "cancelled" && origin === "rematch" && !rematch;
    const can = {
      begin: this.#canBegin,
      logIn: mayBeInvited(challenge, me) && challenge.invited,
      decline: this.#isInvited,
      leave: this.#canBegin && Boolean(mine) && !(paired && status === "running"),
      rematch: Boolean(mine) && (played || abandoned),
      follow: mode === "race" && !(mine && played) && rematch,
      back: Boolean(mine?.verdict) && !played && sender?.player,
      close: Boolean(mine?.game) && mine === sender && hasRoom(challenge),
      pair: paired && (settled || Boolean(mine && hasEnded(mine))),
      replays: this.#watchable.length > 1,
      coach: mine?.move_count && this.#watchable.includes(mine) ? mine.game : null,
      more: settled,
    };
    const compare = () => this.#replays.open(this.#watchable, me);
    const again = `/race?suits=${deal.suits}`;
    refill(this.#actions, can, () => [
      can.begin && button(gettext("Start"), () => this.#begin(), { ...MAIN, icon: "play" }),
      can.logIn && logInLink(challenge),
      can.decline && button(gettext("Decline"), () => this.#feed.post("decline")),
      can.decline && blockSender(challenge),
      can.leave && button(gettext("Leave"), () => this.#feed.post("leave")),
      can.rematch &&
        button(gettext("Rematch"), () => goToRematch(challenge), { ...MAIN, icon: "restart" }),
      can.follow && button(gettext("Go to the next race"), () => goToLatest(challenge), MAIN),
      can.back &&
        linkButton(
          gettext("Challenge back"),
          `${again}&opponent=${encodeURIComponent(can.back)}`,
          MAIN,
        ),
      can.close && button(gettext("Close the link"), () => this.#feed.post("close")),
      can.coach && coachLink(can.coach),
      can.replays && button(gettext("Watch both replays"), compare, { icon: "eye" }),
      can.pair &&
        linkButton(gettext("Find another rival"), mode === "race" ? `${again}#pair` : again),
      can.more && !can.pair && linkButton(gettext("New race"), "/race"),
    ]);
    this.#actions.hidden = !this.#actions.children.length;
  }

  #link() {
    const { standings, status, rematch, ranked, decided } = this.#challenge;
    const reportable = ranked && standings.some((entry) => hasEnded(entry) && entry !== this.#mine);
    const pair =
      standings.length === 2 &&
      (decided || status === "finished") &&
      standings.map((e) => e.player);
    refill(this.#links, [pair, rematch, status, reportable], () => [
      status !== "cancelled" && spectatorLink(this.#challenge),
      pair && h("a", { href: versusPath(pair[0], pair[1]) }, gettext("Head to head")),
      rematch && h("a", { href: `/challenges/${rematch}` }, gettext("Go to the rematch")),
      reportable && reportButton(() => this.#challenge.standings.filter(hasEnded)),
    ]);
    this.#links.hidden = !this.#links.children.length;
  }

  #tick() {
    const { mode, status, closes_at, decided, deal } = this.#challenge;
    const closing = mode === "race" && status === "running" && closes_at;
    const time = closing && clockTime(this.#feed.msUntil(closing));
    const mine = this.#mine;
    const waits = isSealed(deal) && this.#isLive && mine && hasEnded(mine);
    let text = "";
    if (time && (decided || waits)) {
      text = gettext("The replays and the coach open when everyone has finished, or in %(time)s.", {
        time,
      });
    } else if (time) {
      text = gettext("The race ends when everyone has finished, or in %(time)s.", { time });
    } else if (waits) {
      text = gettext("The replays and the coach open when the challenge closes.");
    }
    setText(this.#clock, absenceOf(this.#challenge, (at) => this.#feed.msUntil(at)) || text);
  }

  async #begin() {
    this.#viewer.me = await ensurePlayer();
    await this.#feed.play();
  }

  async #loadSplits() {
    const { standings } = this.#challenge;
    const begun = standings.filter((entry) => entry.game);
    const state = String(begun.map((entry) => `${entry.game} ${entry.runs}`).sort());
    if (state === this.#splitsFor || this.#canBegin) return;
    this.#splitsFor = state;
    this.#splits.hidden ||= !begun.some((entry) => entry.runs);
    if (!begun.some((entry) => entry.runs)) return;
    const { entries } = await patiently(() => api.get(`${this.#feed.path}/splits`));
    if (state !== this.#splitsFor) return;
    fill(this.#splits, h("h2", {}, gettext("Split times")), splitsTable(entries));
    this.#splits.hidden = false;
  }

  #markSeen() {
    const { status, standings, decided } = this.#challenge;
    const state = `${status} ${decided} ${standings.filter(hasEnded).length}`;
    if (!this.#viewer.me || state === this.#seen) return;
    this.#seen = state;
    api.post(`${this.#feed.path}/seen`).catch(() => {});
  }
}

/**
 * A room may have raced several times since its first link was sent.
 * @param {Challenge} challenge
 */
async function goToLatest(challenge) {
  let latest = challenge;
  while (latest.rematch) latest = await api.get(`/challenges/${latest.rematch}`);
  location.assign(`/challenges/${latest.id}`);
}

/** A race before its start: who is here and ready, the way in, and the countdown. */

import { commitmentNote } from "../contests/proof.js";
import { Banner, refill, sharePanel } from "../contests/widgets.js";
import { consentButton } from "../inbox/notifications.js";
import { ensurePlayer } from "../net/session.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { attempt } from "../ui/toast.js";
import { gettext, ngettext } from "../ui/words.js";
import { removeButton, seatsControl } from "./host-controls.js";
import {
  entryOf,
  hasRoom,
  isAmong,
  keptSeats,
  mayBeInvited,
  namesOf,
  seatNote,
  sentences,
  termsOf,
} from "./summaries.js";
import { blockSender, logInLink, roster, spectatorLink } from "./widgets.js";

/** Well inside the 30 s for which the server counts a player as here or ready. */
const HEARTBEAT_MS = 8000;
const TICK_MS = 50;
const RETRY_MS = 300;
const MAIN = { class: "button primary start" };

export class Lobby {
  #banner = new Banner();
  #count = h("p", { class: "countdown", role: "timer", hidden: true });
  #roster = h("div");
  #seats = h("div", { class: "patience" });
  #actions = h("div", { class: "choices" });
  #starting = false;
  #life = new AbortController();
  /** Requests go one at a time, so that a heartbeat cannot undo "Not ready" or "Leave". */
  #turn = Promise.resolve();
  #ready;
  #timers;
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
    const panel = h(
      "section",
      { class: "panel stack" },
      this.#banner.element,
      this.#count,
      this.#actions,
      this.#roster,
      this.#seats,
      h("div", { class: "row patience" }, consentButton()),
      h("p", {}, spectatorLink(challenge)),
      commitmentNote(challenge),
    );
    fill(main, h("div", { class: "sides" }, panel, this.#sharing));

    // A rematch arrives with `#ready` for the player who asked, and `#join` for the others.
    const wish = location.hash;
    history.replaceState(null, "", location.pathname);
    const mine = entryOf(challenge, viewer.me);
    const arranged = ["pairing", "computer"].includes(challenge.origin);
    this.#ready = Boolean(mine && (mine.ready || wish === "#ready"));
    // Nobody's clock starts in a tab that they have not seen since the race was found.
    if (mine && arranged) this.#whenInSight(() => this.#getReady());
    if (mine || (wish === "#join" && this.#isInvited)) attempt(() => this.#attend());
    this.#timers = [
      setInterval(() => this.#beat(), HEARTBEAT_MS),
      setInterval(() => this.#tick(), TICK_MS),
    ];
  }

  /** @param {Challenge} challenge */
  show(challenge) {
    this.#challenge = challenge;
    const { standings, invited, declined, host, seats, origin, starts_at } = challenge;
    const { me } = this.#viewer;
    const title = origin === "rematch" ? gettext("Rematch") : gettext("Live race");
    const unrated = origin === "rematch" && gettext("A rematch is never rated.");
    this.#banner.show(
      { title, detail: sentences(this.#situation(), unrated) },
      challenge.deal.suits,
      termsOf(challenge),
    );
    this.#sharing.hidden = !hasRoom(challenge);
    const hosting = host === me?.id && !starts_at && ["link", "rematch"].includes(origin);
    /** @param {Absentee} entry */
    const control = (entry) =>
      hosting && entry.player_id !== host && removeButton(entry, this.#feed);
    refill(this.#roster, [standings, invited, declined, host, hosting], () => [
      roster(challenge, control),
    ]);
    refill(this.#seats, [hosting, seats, standings.length + invited.length], () => [
      hosting && seatsControl(challenge, this.#feed),
    ]);
    this.#offer();
    this.#tick();
  }

  close() {
    this.#timers.forEach(clearInterval);
    this.#life.abort();
  }

  /** Whether the player is here, and waiting for the race to begin. */
  get isReady() {
    return this.#ready;
  }

  /** @param {() => Promise<void>} action */
  #whenInSight(action) {
    const options = { once: true, signal: this.#life.signal };
    if (!document.hidden) attempt(action);
    else document.addEventListener("visibilitychange", () => attempt(action), options);
  }

  get #mine() {
    return entryOf(this.#challenge, this.#viewer.me);
  }

  get #isInvited() {
    return isAmong(this.#challenge.invited, this.#viewer.me);
  }

  #situation() {
    const [challenge, { me }] = [this.#challenge, this.#viewer];
    const { standings, invited, seats, starts_at } = challenge;
    const [lost, outside] = [seatNote(challenge, me), !this.#mine && !this.#isInvited];
    if (lost) return lost;
    if (starts_at)
      return outside ? gettext("This race is starting without you.") : gettext("Get set…");
    const kept = outside && invited.length > 0 && keptSeats(challenge);
    if (hasRoom(challenge)) {
      const taken = ngettext(
        "%(taken)s of %(count)s seat taken.",
        "%(taken)s of %(count)s seats taken.",
        seats,
        { taken: standings.length },
      );
      return sentences(taken, kept);
    }
    if (outside) return sentences(gettext("This race is full."), kept);
    const awaited = [...standings.filter((entry) => !entry.ready), ...invited];
    const players = namesOf(awaited.filter((entry) => entry.player_id !== me?.id));
    if (!isAmong(awaited, me)) return gettext("Waiting for %(players)s.", { players });
    return players
      ? gettext("Waiting for you, and for %(players)s.", { players })
      : gettext("Waiting for you.");
  }

  #offer() {
    const [challenge, { me }, mine] = [this.#challenge, this.#viewer, this.#mine];
    const { standings, host, starts_at, origin, removed } = challenge;
    const welcome = this.#isInvited || (hasRoom(challenge) && !isAmong(removed, me));
    const present = standings.filter((entry) => entry.here || entry === mine).length;
    const can = {
      join: !mine && !starts_at && welcome,
      logIn: mayBeInvited(challenge, me) && challenge.invited,
      other: !mine && !welcome,
      decline: this.#isInvited,
      ready: Boolean(mine && !starts_at && !mine.ready),
      unready: Boolean(mine?.ready && !starts_at),
      start: mine?.player_id === host && !starts_at && origin !== "pairing" && present > 1,
      leave: Boolean(mine),
    };
    /** @param {"decline" | "start"} action */
    const post = (action) => () => this.#inTurn(() => this.#feed.post(action));
    refill(this.#actions, can, () => [
      can.join && button(gettext("Join the race"), () => this.#getReady(), MAIN),
      can.logIn && logInLink(challenge),
      can.other && linkButton(gettext("Find another race"), "/race"),
      can.ready && button(gettext("I’m ready"), () => this.#getReady(), MAIN),
      can.unready && button(gettext("Not ready"), () => this.#stepBack("unready")),
      can.start && button(gettext("Start with those here"), post("start")),
      can.decline && button(gettext("Decline"), post("decline")),
      can.decline && blockSender(this.#challenge),
      can.leave && button(gettext("Leave"), () => this.#stepBack("leave")),
    ]);
  }

  /** @param {() => Promise<void>} request */
  #inTurn(request) {
    const done = this.#turn.then(request);
    this.#turn = done.catch(() => {});
    return done;
  }

  #attend() {
    return this.#inTurn(() => (this.#ready ? this.#feed.play() : this.#feed.post("join")));
  }

  async #beat() {
    await this.#turn;
    if (!this.#mine) return;
    await this.#attend().catch(() => {});
    const { origin, standings } = this.#challenge;
    // A rival who was still looking would have been here within a second or two.
    const isStoodUp = origin === "pairing" && this.#ready && standings.some(({ here }) => !here);
    if (isStoodUp) await this.#inTurn(() => this.#feed.post("leave")).catch(() => {});
  }

  async #getReady() {
    this.#viewer.me = await ensurePlayer();
    this.#ready = true;
    await this.#attend();
  }

  /** @param {"unready" | "leave"} action */
  #stepBack(action) {
    this.#ready = false;
    return this.#inTurn(() => this.#feed.post(action));
  }

  /** Asking at the very moment gets the cards sooner than waiting to be told. */
  async #tick() {
    const { starts_at } = this.#challenge;
    this.#count.hidden = !starts_at;
    if (!starts_at) return;
    const left = this.#feed.msUntil(starts_at);
    setText(this.#count, left > 0 ? String(Math.ceil(left / 1000)) : gettext("Go!"));
    if (left > 0 || this.#starting || !this.#mine) return;
    this.#starting = true;
    await this.#feed.play().catch(() => {});
    setTimeout(() => {
      this.#starting = false;
    }, RETRY_MS);
  }
}

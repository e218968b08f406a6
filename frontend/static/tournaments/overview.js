/** A tournament away from the table: its lobby, its breaks, a round that others play, its result. */

import { Feed } from "../contests/feed.js";
import { pointsTable, pointsText, takeAway } from "../contests/points.js";
import { Banner, refill, sharePanel } from "../contests/widgets.js";
import { complaintButton } from "../fair-play/complaint.js";
import { latest } from "../inbox/inbox.js";
import { consentButton } from "../inbox/notifications.js";
import { api } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { LiveSocket } from "../net/socket.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { gettext, isolated, pgettext } from "../ui/words.js";
import { organiserControls, RUN_IT } from "./organiser.js";
import { podium } from "./podium.js";
import { RoundPanel } from "./round-panel.js";
import { clockOf, isOver, roundsBegun, roundUnderWay, stageOf, termsOf } from "./summaries.js";

const TICK_MS = 100;
const LATE_MS = 3000;
const ASK_AGAIN_MS = 700;
const DETAIL = "?detail=round";
const MAIN = { class: "button primary" };
const GONE = gettext("There is no such tournament, or it is for the members of a club.");

export class Overview {
  #banner = new Banner();
  #clock = h("p", { class: "round-clock", role: "timer" });
  #offline = h("p", { class: "offline", role: "status", hidden: true }, gettext("Reconnecting…"));
  #mine = h("div", { class: "stack" });
  #podium = h("div");
  #totals = h("div", { class: "stack" });
  #links = h("div", { class: "row links" });
  #controls = h("div", { class: "row" });
  #organiser = h("section", { class: "panel stack" }, h("h2", {}, RUN_IT), this.#controls);
  #news = h("div", { class: "row apart patience", role: "status" });
  #life = new AbortController();
  #sharing = h("div");
  #lead = [
    this.#banner.element,
    this.#clock,
    this.#news,
    this.#mine,
    this.#podium,
    this.#totals,
    this.#links,
  ];
  /** @type {Tournament | undefined} */
  #latest;
  /** By this page's timer, when it may next ask for the player's game. */
  #askFrom = 0;
  #ownsClub = false;
  /** @type {LiveSocket | undefined} */
  #seat;
  #round;
  #sides;
  #main;
  #feed;
  #viewer;
  #onGame;
  #ticks;

  /**
   * @param {HTMLElement} main
   * @param {string} path
   * @param {{me: Player | null}} viewer
   * @param {(game: Game, tournament: Tournament) => void} onGame called when the player has a game to play
   * @param {number} [afterMs] see `Feed`
   */
  constructor(main, path, viewer, onGame, afterMs) {
    this.#main = main;
    this.#viewer = viewer;
    this.#onGame = onGame;
    /** @type {Feed<Tournament>} */
    const feed = new Feed(
      path,
      (tournament) => this.#show(tournament),
      (reachable, gone) => this.#reach(reachable, gone),
      { query: DETAIL, afterMs },
    );
    this.#feed = feed;
    this.#round = new RoundPanel(feed, viewer);
    const lead = h("section", { class: "panel stack" }, ...this.#lead);
    const side = h("div", { class: "stack" }, this.#organiser, this.#round.element, this.#sharing);
    side.append(
      h("div", { class: "row" }, complaintButton(gettext("Report this tournament"), path)),
    );
    this.#sides = h("div", { class: "sides" }, lead, side);
    main.className = "page";
    fill(main, h("h1", { class: "visually-hidden" }, gettext("Tournament")));
    main.before(this.#offline);
    this.#ticks = setInterval(() => this.#tick(), TICK_MS);
    document.addEventListener("inbox", () => this.#showNews(), { signal: this.#life.signal });
  }

  close() {
    this.#life.abort();
    clearInterval(this.#ticks);
    this.#feed.close();
    this.#seat?.close();
    this.#offline.remove();
  }

  /** @type {(reachable: boolean, gone?: boolean) => void} */
  #reach(reachable, gone) {
    this.#offline.hidden = reachable || Boolean(gone);
    if (!gone) return;
    this.#latest = undefined;
    this.#seat?.close();
    this.#feed.close();
    this.#showNews();
    const logIn = (this.#viewer.me?.guest ?? true) && linkButton(gettext("Log in"), "/login", MAIN);
    const way = gettext(
      "If you are not a member yet, ask for the link under “Invite” on its page.",
    );
    const notice = [
      h("h1", {}, gettext("Not found")),
      this.#news,
      h("p", {}, `${GONE} ${way}`),
      logIn,
    ];
    fill(this.#main, h("section", { class: "panel stack" }, ...notice));
  }

  /** @param {Tournament} tournament */
  #show(tournament) {
    const { name, suits, standings, club, invitation } = tournament;
    const { me } = this.#viewer;
    const { path } = this.#feed;
    const stage = stageOf(tournament);
    if (!this.#latest) {
      fill(this.#main, this.#sides);
      if (club) this.#findOwners(club.id).catch(() => {});
    }
    if (me && isOver(tournament) && this.#latest?.status !== tournament.status) {
      api.post(`${path}/seen`).catch(() => {});
    }
    this.#latest = tournament;
    document.title = [stage.title, isolated(name)].join(" · ");
    const detail = stage.title.endsWith("…")
      ? `${stage.title} ${stage.detail}`
      : // Translators: a heading, such as “Lobby”, and the whole sentences that follow it.
        gettext("%(title)s. %(detail)s", stage);
    this.#banner.show({ title: name, detail }, suits, termsOf(tournament));
    this.#showNews();
    this.#showMine(tournament);
    const best = tournament.status === "finished" ? standings : [];
    this.#podium.hidden = !best[0]?.points;
    refill(this.#podium, best, () => [podium(best)]);
    refill(this.#totals, [standings, tournament.removed, me, stage.title], () =>
      this.#standings(tournament),
    );
    const { starts_at, next, previous, status } = tournament;
    refill(this.#links, [starts_at, next, status], () => [
      h("a", { href: `${path}/watch` }, gettext("Projector view")),
      starts_at &&
        !isOver(tournament) &&
        h("a", { href: `/api/v1${path}/calendar.ics` }, gettext("Add to calendar")),
      previous &&
        h(
          "a",
          { href: `/tournaments/${previous}` },
          pgettext("a link to a tournament", "Last week’s"),
        ),
      next &&
        h("a", { href: `/tournaments/${next}` }, pgettext("a link to a tournament", "Next week’s")),
      club && h("a", { href: `/clubs/${club.id}`, dir: "auto" }, club.name),
    ]);
    this.#round.show(tournament);
    organiserControls(this.#controls, this.#feed, tournament, me, this.#ownsClub);
    this.#organiser.hidden = this.#controls.hidden;
    this.#sharing.hidden = !tournament.joinable;
    const note = club
      ? gettext("Anyone with this link can join %(club)s, and then this tournament.", {
          club: club.name,
        })
      : undefined;
    const qrCode = `${path}/qr.svg?v=${invitation.slice(-4)}`;
    refill(this.#sharing, invitation, () => [sharePanel(invitation, qrCode, note)]);
    this.#tick();
  }

  /** What the organiser has done since the player last looked. */
  #showNews() {
    const { path } = this.#feed;
    const line = latest.inbox?.tournaments.find(({ id }) => path.endsWith(id));
    const isSaidBelow = this.#latest && (isOver(this.#latest) || this.#own.removed);
    const news = line?.dismissible && !isSaidBelow && line.news;
    const dismiss = () => api.post(`${path}/seen`);
    refill(this.#news, news, () =>
      news
        ? [h("b", {}, news), button(gettext("Dismiss"), dismiss, { class: "button small" })]
        : [],
    );
  }

  /** @param {string} id */
  async #findOwners(id) {
    /** @type {Club} */
    const { members } = await api.get(`/clubs/${id}`);
    this.#ownsClub = members.some((each) => each.owner && each.player_id === this.#viewer.me?.id);
    if (this.#latest && !this.#life.signal.aborted) this.#show(this.#latest);
  }

  /** @param {Tournament} tournament */
  #standings(tournament) {
    const { standings, removed, name, url } = tournament;
    const begun = roundsBegun(tournament);
    const title = !begun.length
      ? gettext("Entered: %(players)s", { players: standings.length })
      : gettext("Standings");
    /** @type {import("../ui/lists.js").Column<Total>[]} */
    const byRound = begun.map(({ number }) => ({
      // Translators: short for “Round 3”, over a narrow column.
      title: gettext("R%(round)s", { round: number }),
      cell: ({ by_round }) =>
        by_round[number - 1] === null ? "–" : pointsText(by_round[number - 1] ?? 0),
      class: "number muted",
    }));
    const asText = () => ({
      title: `${isolated(name)}: ${stageOf(tournament).title}`,
      rows: standings,
      url,
    });
    const names = removed.map(({ player }) => isolated(player)).join(", ");
    return [
      h("h2", {}, title),
      standings.length > 0 && pointsTable(standings, this.#viewer.me, byRound),
      names &&
        h("p", { class: "muted" }, gettext("Removed by the organiser: %(names)s.", { names })),
      begun.length > 0 && takeAway(asText, `${this.#feed.path}/standings.csv`),
    ];
  }

  /** The player's line in the standings, and their game in the round under way. */
  get #own() {
    const isMine = (/** @type {{player_id: string}} */ each) =>
      each.player_id === this.#viewer.me?.id;
    const round = this.#latest && roundUnderWay(this.#latest);
    return {
      entered: Boolean(this.#latest?.standings.find(isMine)?.entered),
      removed: Boolean(this.#latest?.removed.some(isMine)),
      game: round?.standings.find(isMine)?.status ?? (round?.struck.some(isMine) && "struck"),
      round,
    };
  }

  /** @param {Tournament} tournament */
  #showMine(tournament) {
    const { entered, removed, game, round } = this.#own;
    const { mode, league } = tournament;
    const fits = (league === "bots") === Boolean(this.#viewer.me?.bot);
    const more = tournament.joinable;
    const canJoin = more && fits && !entered && !removed;
    const canBegin = mode === "async" && round && entered && !game;
    let note = "";
    if (removed) note = gettext("The organiser has removed you from this tournament.");
    else if (more && !fits) {
      note =
        league === "bots"
          ? gettext("This tournament is for bots.")
          : gettext("This tournament is for people.");
    } else if (canBegin) note = gettext("You have one attempt. Your clock starts when you begin.");
    else if (round && mode === "race" && more && !game) {
      const next = { round: round.number + 1 };
      note = entered
        ? gettext("You enter at round %(round)s.", next)
        : gettext("Join now to enter at round %(round)s.", next);
    } else if (entered && more && mode === "race") {
      note = gettext(
        "You are in. Your cards appear here when the round begins, and any other page calls you back.",
      );
    } else if (entered && !isOver(tournament)) note = gettext("You are in.");
    const actions = [
      canJoin && button(gettext("Join"), () => this.#join(), MAIN),
      canBegin &&
        button(gettext("Begin round %(round)s", { round: round.number }), () => this.#play(), MAIN),
      entered && more && button(gettext("Leave"), () => this.#leave()),
      entered && more && mode === "race" && consentButton(),
    ].filter(Boolean);
    this.#mine.hidden = !(note || actions.length);
    refill(this.#mine, [note, canJoin, canBegin && round.number, entered && more], () => [
      note && h("p", { role: "status" }, note),
      h("div", { class: "row" }, ...actions),
    ]);
  }

  async #join() {
    this.#viewer.me = await ensurePlayer();
    await this.#feed.post("join");
  }

  async #leave() {
    const text = gettext("You keep your points, and get no more rounds unless you join again.");
    const played = this.#latest && roundsBegun(this.#latest).length;
    if (!played || (await confirmed(gettext("Leave the tournament?"), text, gettext("Leave")))) {
      await this.#feed.post("leave");
    }
  }

  async #play() {
    const answer = await api.post(`${this.#feed.path}/play${DETAIL}`);
    if ("standings" in answer) this.#feed.hear(answer);
    else this.#sitDown(answer);
  }

  /** @param {Game | null} game */
  #sitDown(game) {
    if (game?.status === "playing" && this.#latest && !this.#life.signal.aborted)
      this.#onGame(game, this.#latest);
  }

  /** A race's cards are pushed. The page asks for them only if they are late. */
  #tick() {
    if (!this.#latest) return;
    const { mode, next_round_at } = this.#latest;
    const clock = clockOf(this.#latest, (instant) => this.#feed.msUntil(instant));
    setText(this.#clock, clock);
    const { entered, game, round } = this.#own;
    const races = mode === "race" && entered;
    if (races) {
      const onMessage = (/** @type {SeatMessage} */ message) => this.#sitDown(message.game);
      this.#seat ??= new LiveSocket(`/ws${this.#feed.path}/seat`, { onMessage });
    }
    const start = game === "playing" ? round?.starts_at : races && next_round_at;
    const due = start && this.#feed.msUntil(start) <= (this.#seat?.live ? -LATE_MS : 0);
    if (!due || performance.now() < this.#askFrom) return;
    this.#askFrom = Infinity;
    this.#play().then(
      () => this.#askAgainIn(ASK_AGAIN_MS),
      (error) => {
        if (!error.passing) toast(error.message);
        this.#askAgainIn(error.passing ? error.retryMs : 10 * ASK_AGAIN_MS);
      },
    );
  }

  /** @param {number} ms */
  #askAgainIn(ms) {
    this.#askFrom = performance.now() + ms;
  }
}

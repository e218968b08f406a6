/**
 * A game being played. To put one on a page, include the template table-styles.html, give an
 * element a height (as `<main class="stage">` has), and:
 *
 *     const live = mountGame(element, new ContestGame(game), { onChange: (game) => ... });
 *     live.destroy();
 *
 * A contest game has Resign in place of New, Hint, Pause and End game.
 */

import { api, serverNow, wait } from "../net/api.js";
import { deadEnd, emptyColumns, finishingMoves } from "../rules/choices.js";
import { DEAL, IllegalMove, REASONS, UNDO } from "../rules/rules.js";
import { describeMove, describeNews } from "../table/labels.js";
import { closeDialogs, confirmed } from "../ui/dialog.js";
import { fill, reducedMotion } from "../ui/dom.js";
import { attempt, clearToast, toast } from "../ui/toast.js";
import { gettext } from "../ui/words.js";
import { Board } from "./board.js";
import { Hand } from "./hand.js";
import { Hints } from "./hints.js";
import { Keyboard } from "./keyboard.js";
import { openOptions, sound } from "./options.js";
import { ignoreSecondTaps, listenToPointer, nextPress } from "./pointer.js";
import { playOut } from "./reconcile.js";
import { followResult, headline, openResult } from "./result.js";

const TICK_MS = 200;
const FINISH_STEP_MS = 110;
const LAST_RUN_MS = 650;
const CELEBRATION_MS = 1600;
/** The won table is left in sight for this long, unless the player taps it or presses a key. */
const ADMIRING_MS = 1500;
/** A deadline is shown from this long before it. */
const NEAR_DEADLINE_MS = 10 * 60_000;
/** Screen readers ignore what a live region holds when it enters the page. */
const GREETING_MS = 150;
const NO_REDO = gettext("There is no move to redo.");
const NO_FINISH = gettext(
  "Auto-finish lights up when every card is face up and only joining runs in suit is left.",
);
const LOOKING_AHEAD = gettext(
  "You would then know cards that the other players do not. A win would rank after every win that did not look ahead.",
);
const FIRST_HINT = gettext(
  "A hint marks this game as assisted. A win still counts, but it sets no best time.",
);
const ENDING = gettext(
  "It will count as a game that you did not win. The coach then goes through it with you.",
);
const PAUSED = gettext("The game is paused. Resume it to play on.");

/**
 * @typedef {object} Practice what only the practice page can do
 * @property {() => unknown} newGame
 * @property {() => unknown} restart
 * @property {() => unknown} review ends the game first
 * @property {() => Node} menu its part of Game options
 *
 * @typedef {object} Settings
 * @property {(game: Game) => void} [onChange] told of every game that the server sends
 * @property {(() => import("../ui/dom.js").Child[]) | false} [result] the buttons of the dialog that
 *   shows once the game has ended, or false for no dialog
 * @property {Practice} [practice]
 */

/**
 * @param {HTMLElement} container its children are replaced
 * @param {Playable} playable it is opened here, and closed by `destroy`
 * @param {Settings} [settings]
 */
export const mountGame = (container, playable, settings = {}) =>
  new LiveGame(container, playable, settings);

export class LiveGame {
  #life = new AbortController();
  /** While auto-finish plays out, the table lags behind the game. */
  #finishing = false;
  #ended = false;
  #summed = false;
  #mayLookAhead = false;
  #mayHint = false;
  #heard;
  #shown;
  #settings;
  #playable;
  #board;
  #hand;
  #hints;
  #keyboard;
  #commands;

  /**
   * @param {HTMLElement} container
   * @param {Playable} playable
   * @param {Settings} settings
   */
  constructor(container, playable, settings) {
    const { signal } = this.#life;
    const { game, progress } = playable;
    this.#settings = settings;
    this.#playable = playable;
    this.#heard = game;
    this.#shown = progress.position;
    this.#commands = this.#commandsFor(game);
    const board = new Board(this.#commands);
    this.#board = board;
    fill(container, board.element);
    board.table.show(this.#shown, progress.moveCount === 0);

    this.#hints = new Hints(board);
    const announce = board.announce.bind(board);
    this.#hand = new Hand(board.table, {
      position: () => (this.#obstacle === null ? playable.progress.position : null),
      play: (move) => this.#play(move),
      refuse: (reason) => this.#refuse(reason),
      announce,
    });
    listenToPointer(board.table, this.#hand);
    ignoreSecondTaps(board.element, ".stock, .thumb-deal");
    const commands = Object.fromEntries(
      Object.entries(this.#commands).map(([name, run]) => [name, run && (() => attempt(run))]),
    );
    this.#keyboard = new Keyboard(board.table, this.#hand, { commands, announce, signal });
    playable.open(() => this.#render());
    const ticks = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticks));
    this.#render();
  }

  /** @param {string} news for a player who has asked for this game, whose focus it takes */
  greet(news) {
    this.#board.focus();
    setTimeout(() => this.#board.announce(news), GREETING_MS);
  }

  /** @param {import("./notice.js").Offer | null} offer shown until the next move */
  offer(offer) {
    this.#board.notice.offer = offer;
    this.#render();
  }

  /** @param {Shift | null} move marked as a hint's is, until the next move */
  point(move) {
    this.#board.table.mark({ hint: move });
  }

  destroy() {
    this.#life.abort();
    this.#playable.close();
    this.#board.table.destroy();
    this.#board.element.remove();
    closeDialogs();
  }

  /** Why no card may be touched, or null if they may. */
  get #obstacle() {
    if (this.#finishing || this.#playable.over) return REASONS.game_over;
    return this.#playable.paused ? PAUSED : null;
  }

  /**
   * @param {Game} game
   * @returns {import("./board.js").Commands}
   */
  #commandsFor({ contest }) {
    const { practice, result = () => [] } = this.#settings;
    const shared = {
      undo: () => this.#undo(),
      redo: () => this.#redo(),
      deal: () => this.#play(DEAL),
      finish: () => this.#finish(),
      result: result ? () => openResult(this.#playable, result()) : undefined,
      restart: practice?.restart,
      end: practice && (() => this.#endGame(practice)),
      options: () => openOptions(practice?.menu()),
    };
    if (contest) return { ...shared, resign: () => this.#resign() };
    const fresh = practice?.newGame;
    return { ...shared, new: fresh, hint: () => this.#hint(), pause: () => this.#pause() };
  }

  /** @param {string} move */
  #play(move) {
    if (this.#obstacle) return this.#refuse(this.#obstacle);
    const { table, notice } = this.#board;
    const before = this.#playable.progress.position;
    try {
      this.#playable.play(move);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      if (error.code === "empty_column") table.mark({ alerts: emptyColumns(before) });
      this.#render();
      return this.#refuse(error.message);
    }
    clearToast();
    notice.offer = null;
    table.mark({ alerts: [] });
    this.#hand.release();
    this.#board.announce(describeMove(before, move));
    sound(move === DEAL ? "deal" : move === UNDO ? "undo" : "move");
    this.#render();
    return true;
  }

  /** @param {string} reason */
  #refuse(reason) {
    toast(reason);
    sound("refuse");
    return false;
  }

  async #undo() {
    const { game, progress } = this.#playable;
    const looks = progress.steps.at(-1)?.move === DEAL && game.clean_first && game.ranked;
    if (looks && game.undo && !(game.looked_ahead || this.#mayLookAhead || this.#obstacle)) {
      this.#mayLookAhead = await confirmed(
        gettext("Take back the deal?"),
        LOOKING_AHEAD,
        gettext("Take it back"),
      );
      const unchanged = this.#playable.progress.moveCount === progress.moveCount;
      if (!this.#mayLookAhead || !unchanged) return;
    }
    this.#play(UNDO);
  }

  #redo() {
    const { redo } = this.#playable;
    return redo ? this.#play(redo) : this.#refuse(this.#obstacle ?? NO_REDO);
  }

  async #hint() {
    if (this.#obstacle) return void this.#refuse(this.#obstacle);
    const playable = this.#playable;
    this.#mayHint ||=
      playable.game.assisted ||
      (await confirmed(gettext("Take a hint?"), FIRST_HINT, gettext("Show the hint")));
    if (!this.#mayHint) return;
    const { moveCount } = playable.progress;
    const hint = await api.get(`/games/${await playable.settled()}/hint`);
    if (this.#life.signal.aborted || moveCount !== playable.progress.moveCount) return;
    this.#hand.release();
    this.#hints.begin(hint, playable.progress);
    this.#render();
  }

  async #finish() {
    const start = this.#playable.progress;
    const moves = finishingMoves(start.position);
    if (this.#obstacle || !moves) return void this.#refuse(this.#obstacle ?? NO_FINISH);
    this.#finishing = true;
    try {
      this.#hand.release();
      await this.#playable.finish(moves);
      for (const { position } of reducedMotion.matches ? [] : playOut(start, moves).slice(1)) {
        this.#draw(position);
        await wait(FINISH_STEP_MS);
      }
    } finally {
      this.#finishing = false;
      this.#render();
    }
  }

  #pause() {
    if (this.#playable.over) this.#refuse(REASONS.game_over);
    else this.#playable.togglePause?.();
    this.#render();
  }

  /** @param {Practice} practice */
  async #endGame({ review }) {
    const { over, progress } = this.#playable;
    if (!progress.moveCount) return void this.#refuse(gettext("No move has been made yet."));
    const isLost = over || deadEnd(progress.position) || this.#hints.deadEnd;
    if (isLost || (await confirmed(gettext("End this game?"), ENDING, gettext("End it"))))
      await review();
  }

  async #resign() {
    const text = gettext("This is your one attempt. It will count as not won.");
    if (this.#playable.over) this.#refuse(REASONS.game_over);
    else if (await confirmed(gettext("Resign this game?"), text, gettext("Resign")))
      await this.#playable.resign();
  }

  #render() {
    if (this.#life.signal.aborted) return;
    const { game, progress } = this.#playable;
    const news = game !== this.#heard;
    this.#heard = game;
    this.#board.show(this.#playable);
    this.#tick();
    if (!this.#finishing) {
      this.#draw(progress.position);
      this.#hints.follow(progress);
      this.#board.notice.show(this.#playable, this.#summed, this.#hints.deadEnd);
      if (game.status !== "playing" && !this.#ended) this.#end(game);
    }
    this.#hand.refresh();
    this.#keyboard.refresh();
    if (!news) return;
    followResult(game);
    this.#settings.onChange?.(game);
  }

  /** @param {Position} position */
  #draw(position) {
    const before = this.#shown;
    this.#shown = position;
    this.#board.table.show(position);
    if (position.runs.length > before.runs.length) sound("run");
    this.#board.announce(describeNews(before, position));
  }

  /** @param {Game} game */
  async #end(game) {
    this.#ended = true;
    this.#board.announce(headline(game));
    if (game.status === "won") {
      const pace = reducedMotion.matches ? 0 : 1;
      await wait(pace * LAST_RUN_MS);
      if (this.#life.signal.aborted) return;
      this.#board.table.celebrate();
      sound("win");
      await Promise.race([wait(pace * CELEBRATION_MS + ADMIRING_MS), nextPress(this.#life.signal)]);
    }
    if (this.#life.signal.aborted) return;
    this.#summed = true;
    this.#render();
    this.#commands.result?.();
  }

  #tick() {
    const { deadline, status } = this.#heard;
    const left = deadline && status === "playing" ? Date.parse(deadline) - serverNow() : Infinity;
    this.#board.showTime(this.#playable.elapsedMs, left < NEAR_DEADLINE_MS ? left : null);
  }
}

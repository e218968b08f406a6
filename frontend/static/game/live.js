/**
 * A game being played. To put one on a page, load css/table.css and css/game.css, give an element
 * a height (as `<main class="stage">` has), and:
 *
 *     const live = mountGame(element, game, { onChange: (game) => ... });
 *     live.destroy();
 *
 * The game keeps its own connection. A contest game has Resign in place of New, Hint and Pause.
 */

import { api, serverNow, wait } from "../net/api.js";
import { deadEnd, emptyColumns, finishingMoves } from "../rules/choices.js";
import { DEAL, IllegalMove, readShift, UNDO } from "../rules/rules.js";
import { describeMove, describeNews } from "../table/words.js";
import { button, linkButton } from "../ui/controls.js";
import { closeDialogs, confirmed } from "../ui/dialog.js";
import { fill, reducedMotion } from "../ui/dom.js";
import { attempt, clearToast, toast } from "../ui/toast.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { Courier } from "./courier.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { openOptions } from "./options.js";
import { listenToPointer } from "./pointer.js";
import { MoveQueue } from "./queue.js";
import { playOut } from "./reconcile.js";
import { headline, openResult } from "./result.js";
import { sound } from "./sound.js";

const TICK_MS = 200;
const FINISH_STEP_MS = 110;
const LAST_RUN_MS = 650;
const CELEBRATION_MS = 1500;
/** A deadline is shown from this long before it. */
const NEAR_DEADLINE_MS = 10 * 60_000;
const DEAD_ENDS = {
  too_few_cards: "Too few cards are left to fill all ten columns, so the stock cannot be dealt.",
  no_moves: "No move is left, and the stock is empty.",
};

/**
 * @typedef {object} Practice what only the practice page can do
 * @property {(suits?: number) => unknown} newGame
 * @property {() => unknown} restart
 * @property {(live: LiveGame) => Node} menu its part of Game options
 *
 * @typedef {object} Settings
 * @property {(game: Game) => void} [onChange] told of every game that the server sends
 * @property {((game: Game) => import("../ui/dom.js").Child[]) | false} [result] the buttons of the
 *   dialog that shows once the game has ended, or false for no dialog
 * @property {Practice} [practice]
 * @property {boolean} [uncovered] show the cards at once, even though the clock is stopped
 */

/**
 * @param {HTMLElement} container its children are replaced
 * @param {Game} game
 * @param {Settings} [settings]
 */
export const mountGame = (container, game, settings = {}) =>
  new LiveGame(container, game, settings);

export class LiveGame {
  #clock = new Clock();
  #life = new AbortController();
  /** While auto-finish plays out, the table lags behind the game. */
  #finishing = false;
  #ended = false;
  /** @type {Game | null} */
  #heard = null;
  #shown;
  #settings;
  #queue;
  #board;
  #hand;
  #keyboard;
  #courier;
  #commands;

  /**
   * @param {HTMLElement} container
   * @param {Game} game
   * @param {Settings} settings
   */
  constructor(container, game, settings) {
    const { signal } = this.#life;
    this.#settings = settings;
    this.#queue = new MoveQueue(game);
    this.#shown = this.#queue.progress.position;
    this.#commands = this.#commandsFor(game);
    const board = new Board(game, this.#commands, settings.practice?.newGame);
    this.#board = board;
    fill(container, board.element);
    board.covered = game.paused && !settings.uncovered && !this.#queue.pending.length;
    board.table.show(this.#shown, game.move_count === 0);

    const announce = board.announce.bind(board);
    this.#hand = new Hand(board.table, {
      position: () => (this.#open ? this.#queue.progress.position : null),
      play: (move) => this.#play(move),
      refuse: (reason) => this.#refuse(reason),
      announce,
    });
    listenToPointer(board.table, this.#hand);
    const commands = Object.fromEntries(
      Object.entries(this.#commands).map(([name, run]) => [name, run && (() => attempt(run))]),
    );
    this.#keyboard = new Keyboard(board.table, this.#hand, { commands, announce, signal });
    this.#courier = new Courier(this.#queue, { onChange: () => this.#render(), onDropped: toast });
    const ticks = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticks));
    this.#heard = game;
    this.#clock.follow(game);
    this.#render();
  }

  /** The server's latest word. */
  get game() {
    return this.#queue.game;
  }

  /** Whether there is progress that leaving would lose. */
  get underWay() {
    return !this.#queue.over && this.#queue.progress.moveCount > 0;
  }

  /** Resolves once the server has every move made so far. */
  settled() {
    return this.#courier.settled();
  }

  destroy() {
    this.#life.abort();
    this.#courier.close();
    this.#board.table.destroy();
    this.#board.element.remove();
    closeDialogs();
  }

  /** Whether cards may be touched. */
  get #open() {
    return !this.#queue.over && !this.#finishing && !this.#board.covered;
  }

  /**
   * @param {Game} game
   * @returns {import("./board.js").Commands}
   */
  #commandsFor({ contest }) {
    const { practice } = this.#settings;
    const shared = {
      undo: () => this.#play(UNDO),
      redo: () => this.#queue.undone.slice(-1).map((move) => this.#play(move)),
      deal: () => this.#play(DEAL),
      finish: () => this.#finish(),
      options: () => openOptions(practice?.menu(this)),
    };
    if (contest) return { ...shared, resign: () => this.#resign() };
    const fresh = practice && (() => practice.newGame());
    return { ...shared, new: fresh, hint: () => this.#hint(), pause: () => this.#pause() };
  }

  /** @param {string} move */
  #play(move) {
    if (!this.#open) return false;
    const { table } = this.#board;
    const before = this.#queue.progress.position;
    try {
      this.#queue.play(move);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      if (error.code === "empty_column") table.mark({ alerts: emptyColumns(before) });
      this.#refuse(error.message);
      return false;
    }
    clearToast();
    this.#hand.release();
    this.#clock.start();
    this.#board.announce(describeMove(before, move));
    sound(move === DEAL ? "deal" : move === UNDO ? "undo" : "move");
    this.#courier.flush();
    this.#render();
    return true;
  }

  /** @param {string} reason */
  #refuse(reason) {
    toast(reason);
    sound("refuse");
  }

  async #hint() {
    if (!this.#open) return;
    const { moveCount } = this.#queue.progress;
    await this.settled();
    const { moves, reason } = await api.get(`/games/${this.game.id}/hint`);
    if (this.#life.signal.aborted || moveCount !== this.#queue.progress.moveCount) return;
    const [move] = moves;
    this.#hand.release();
    this.#board.table.mark({ hint: move === DEAL ? "stock" : readShift(move ?? "") });
    if (move) this.#board.announce(`Hint: ${describeMove(this.#shown, move)}`);
    toast(reason);
  }

  async #finish() {
    const start = this.#queue.progress;
    const moves = this.#open && finishingMoves(start.position);
    if (!moves) return;
    this.#finishing = true;
    try {
      this.#hand.release();
      await this.#courier.post("finish");
      for (const { position } of reducedMotion.matches ? [] : playOut(start, moves).slice(1)) {
        this.#draw(position);
        await wait(FINISH_STEP_MS);
      }
    } finally {
      this.#finishing = false;
      this.#render();
    }
  }

  async #pause() {
    if (this.#queue.over) return;
    this.#board.covered = !this.#board.covered;
    this.#render();
    if (this.#board.covered) await this.#courier.post("pause");
  }

  async #resign() {
    const text = "This is your one attempt. It will count as not won.";
    if (await confirmed("Resign this game?", text, "Resign")) await this.#courier.post("resign");
  }

  #render() {
    if (this.#life.signal.aborted) return;
    const { game, progress, pending } = this.#queue;
    const news = game !== this.#heard;
    if (news && (game.clock_running || !pending.length)) this.#clock.follow(game);
    if (game.paused !== this.#heard?.paused && !pending.length) this.#board.covered = game.paused;
    this.#heard = game;
    this.#board.show(this.#queue, this.#courier.connection);
    this.#tick();
    if (!this.#finishing) {
      this.#draw(progress.position);
      this.#explain();
      if (game.status !== "playing" && !this.#ended) this.#end();
    }
    this.#hand.refresh();
    this.#keyboard.refresh();
    if (news) this.#settings.onChange?.(game);
  }

  /** @param {Position} position */
  #draw(position) {
    const { table } = this.#board;
    const before = this.#shown;
    this.#shown = position;
    table.show(position);
    /** @param {Position} of */
    const heights = (of) => String(of.columns.map((cards) => cards.length));
    if (heights(before) !== heights(position)) table.mark({ hint: null, alerts: [] });
    if (position.runs.length > before.runs.length) sound("run");
    this.#board.announce(describeNews(before, position));
  }

  /** Says so when the game cannot go on, and offers the ways out. */
  #explain() {
    const board = this.#board;
    const { practice, result } = this.#settings;
    const stuck = this.#open && deadEnd(this.#shown);
    const { undo, resign, new: fresh } = this.#commands;
    if (this.#courier.connection === "gone") {
      board.notify("This game is no longer open to this browser.", () => [
        linkButton("Reload", ""),
      ]);
    } else if (this.game.status !== "playing" && result !== false) {
      board.notify(headline(this.game), () => [
        button("Result", () => this.#showResult()),
        fresh && button("New", fresh, { class: "button primary" }),
      ]);
    } else {
      board.notify(stuck ? DEAD_ENDS[stuck] : "", () => [
        undo && this.game.undo && button("Undo", undo, { class: "button primary" }),
        practice && button("Restart", practice.restart),
        fresh && button("New", fresh),
        resign && button("Resign", resign),
      ]);
    }
  }

  async #end() {
    this.#ended = true;
    this.#board.announce(headline(this.game));
    if (this.game.status === "won") {
      const pace = reducedMotion.matches ? 0 : 1;
      await wait(pace * LAST_RUN_MS);
      if (this.#life.signal.aborted) return;
      this.#board.table.celebrate();
      sound("win");
      await wait(pace * CELEBRATION_MS);
    }
    if (!this.#life.signal.aborted) this.#showResult();
  }

  #showResult() {
    const { result = () => [] } = this.#settings;
    if (result) openResult(this.game, result(this.game));
  }

  #tick() {
    const { deadline, status } = this.game;
    const left = deadline && status === "playing" ? Date.parse(deadline) - serverNow() : Infinity;
    this.#board.showTime(this.#clock.ms, left < NEAR_DEADLINE_MS ? left : null);
  }
}

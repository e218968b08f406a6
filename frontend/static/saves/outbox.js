/** Sends the server every practice game that this browser holds for the player, from any page. */

import { ApiError } from "../net/api.js";
import { currentPlayer, ensurePlayer } from "../net/session.js";
import { button } from "../ui/controls.js";
import { isStorageFailing, onStored } from "../ui/storage.js";
import { Warning } from "../ui/warning.js";
import { gettext } from "../ui/words.js";
import { allSaves, amend, isUnsent, load, PLAYED, remove } from "./saves.js";
import { advance, isLevel } from "./sync.js";

const OFFLINE_RETRY_MS = 3000;
/** The tab in which a move was made has this long to send it, before the others try. */
const OTHER_TAB_MS = 2000;
const NOT_SAVED = gettext(
  "This browser is not saving your game. Keep the page open until you are online again.",
);

/** @param {string} key of a game that the server will never take */
function discard(key) {
  remove(key);
  location.replace("/");
}

/** Dispatches `change` when a receipt or `state` may have changed. */
class Outbox extends EventTarget {
  /**
   * How the last attempt fared.
   * @type {Exclude<Connection, "live">}
   */
  state = "connecting";
  /**
   * The game on this page's table. It is sent even before its first move, and a visitor becomes a
   * guest for it.
   * @type {string | null}
   */
  open = null;
  /** Whether to ask the server how the open game stands. */
  #doubtful = false;
  /** @type {Map<string, ApiError>} */
  #refusals = new Map();
  /** @type {ApiError | null} */
  #failure = null;
  /** @type {Promise<void> | null} */
  #running = null;
  #again = false;
  #timer = 0;
  #notBefore = 0;
  #warning = new Warning();

  start() {
    addEventListener("online", () => this.send());
    document.addEventListener("player", () => this.send());
    onStored(PLAYED, () => this.#sendIn(OTHER_TAB_MS));
    this.send();
  }

  /** Resolves once all is sent or the attempt has failed, after which it is repeated by itself. */
  send() {
    this.#again = true;
    this.#running ??= this.#run();
    return this.#running;
  }

  /** Asks about the open game even if it has nothing to send. */
  check() {
    this.#doubtful = true;
    this.send();
  }

  /**
   * The server's id for a game, once it has all of it. Rejects with the reason if it has not.
   * @param {string} key
   */
  async settled(key) {
    await this.send();
    const save = load(key);
    if (save?.receipt.game && !isUnsent(save) && this.state !== "offline")
      return save.receipt.game.id;
    throw this.#refusals.get(key) ?? this.#failure ?? new ApiError(0, {});
  }

  async #run() {
    // The first step waits, so that a move is on the screen before any of this is done.
    await null;
    try {
      while (this.#again && performance.now() >= this.#notBefore) {
        this.#again = false;
        for (const { key } of allSaves().filter((save) => this.#isDue(save)))
          await this.#level(key);
        this.#failure = null;
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#fail(error);
    } finally {
      this.#running = null;
      this.#report();
    }
  }

  /** @param {Save} save */
  #isDue(save) {
    if (this.#refusals.has(save.key)) return false;
    return save.key === this.open ? this.#doubtful || !isLevel(save) : isUnsent(save);
  }

  /** @param {string} key */
  async #level(key) {
    for (;;) {
      const player = await (this.open ? ensurePlayer() : currentPlayer());
      const save = load(key);
      if (!player || !save || !this.#isDue(save)) return;
      if (save.receipt.owner === null) amend(save, { owner: player.id });
      else if (save.receipt.owner === player.id) await this.#advance(save);
      else return;
    }
  }

  /** @param {Save} save */
  async #advance(save) {
    try {
      await advance(save);
    } catch (error) {
      // What is wrong with one game must not hold the others back.
      if (!(error instanceof ApiError) || error.passing || error.status === 401) throw error;
      this.#refusals.set(save.key, error);
    }
    if (save.key === this.open) this.#doubtful = false;
    this.state = "http";
    this.dispatchEvent(new Event("change"));
  }

  /** @param {ApiError} error */
  #fail(error) {
    this.#failure = error;
    if (error.status === 429) this.#notBefore = performance.now() + error.retryMs;
    else this.state = error.passing ? "offline" : "gone";
    if (error.passing) this.#sendIn(error.status ? error.retryMs : OFFLINE_RETRY_MS);
  }

  #report() {
    const failure = this.#failure;
    const [[key, refusal] = []] = failure?.status === 403 ? [] : this.#refusals;
    const reason = failure?.status === 403 ? failure : refusal;
    const way =
      key && button(gettext("Delete that game"), () => discard(key), { class: "button small" });
    if (reason)
      this.#warning.show(
        gettext("A game is saved on this device only. %(reason)s", { reason: reason.message }),
        way,
      );
    else if (failure && isStorageFailing()) this.#warning.show(NOT_SAVED);
    else this.#warning.hide();
    if (performance.now() < this.#notBefore) this.#sendIn(this.#notBefore - performance.now() + 1);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} ms */
  #sendIn(ms) {
    this.#timer ||= window.setTimeout(() => {
      this.#timer = 0;
      this.send();
    }, ms);
  }
}

export const outbox = new Outbox();

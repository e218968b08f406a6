/** The player's table, under a strip with their place and their rivals' progress. */

import { Clock } from "../game/clock.js";
import { ContestGame } from "../game/contest-game.js";
import { mountGame } from "../game/live.js";
import { patiently } from "../net/api.js";
import { button } from "../ui/controls.js";
import { fill, h, reducedMotion, setText } from "../ui/dom.js";
import { attempt } from "../ui/toast.js";
import { gettext } from "../ui/words.js";
import { Racers } from "./racers.js";
import { refill } from "./widgets.js";

const CELEBRATION_MS = 2600;

export class RivalsTable {
  clock = new Clock();
  #racers = new Racers(gettext("Rivals"));
  #place = h("p", { class: "my-place" });
  #actions = h("div", { class: "row table-actions" });
  #strip = h(
    "div",
    { class: "rivals", hidden: true },
    this.#place,
    this.#racers.element,
    this.#actions,
  );
  /** Read out once for each cause, and not at every tick of the timer. */
  #said = h("span", { class: "visually-hidden", role: "alert" });
  #cause = "";
  #left = h("span", { role: "timer" });
  #warning = h("p", { class: "last-call", hidden: true }, this.#said, this.#left);
  #seat = h("div", { class: "seat" });
  /** @type {import("../game/live.js").LiveGame | undefined} */
  #live;
  #closed = false;
  #leaving = 0;
  #onOver;
  #onGame;

  /**
   * @param {HTMLElement} main
   * @param {() => Promise<Game>} load
   * @param {() => void} onOver called once the game has ended, and any celebration too
   * @param {(game: Game) => void} [onGame] told of every game that the server sends
   */
  constructor(main, load, onOver, onGame) {
    this.#onOver = onOver;
    this.#onGame = onGame;
    main.className = "stage racing";
    fill(
      main,
      h("h1", { class: "visually-hidden" }, gettext("Your game")),
      this.#strip,
      this.#seat,
      this.#warning,
    );
    attempt(() => this.#sitDown(load));
  }

  /**
   * @param {import("./racers.js").Runner[]} runners
   * @param {string} place
   */
  show(runners, place) {
    this.#racers.show(runners);
    setText(this.#place, place);
    this.#place.hidden = !place;
    this.#strip.hidden = !(runners.length || place);
  }

  /** @param {[string, () => unknown][]} actions a label for each, and what it does */
  offer(...actions) {
    refill(
      this.#actions,
      actions.map(([label]) => label),
      () => actions.map(([label, action]) => button(label, action, { class: "button small" })),
    );
  }

  /**
   * Shows a countdown over the table.
   * @param {string} cause empty if there is none
   * @param {string} text
   */
  warn(cause, text) {
    this.#warning.hidden = !cause;
    setText(this.#left, cause && text);
    if (cause !== this.#cause) setText(this.#said, cause && text);
    this.#cause = cause;
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#leaving);
    this.#live?.destroy();
  }

  /** @param {() => Promise<Game>} load */
  async #sitDown(load) {
    const game = await patiently(load, ({ message }) =>
      fill(this.#seat, h("p", { class: "waiting", role: "status" }, message)),
    );
    if (this.#closed) return;
    this.#live = mountGame(this.#seat, new ContestGame(game), {
      result: false,
      onChange: (g) => this.#follow(g),
    });
    this.#follow(game);
  }

  /** @param {Game} game */
  #follow(game) {
    this.clock.follow(game);
    this.#onGame?.(game);
    if (game.status === "playing") return;
    const celebrating = game.status === "won" && !reducedMotion.matches;
    this.#leaving ||= window.setTimeout(this.#onOver, celebrating ? CELEBRATION_MS : 0);
  }
}

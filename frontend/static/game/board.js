/** The table with the controls around it. It shows what it is given and reports what is pressed. */

import { finishingMoves } from "../rules/choices.js";
import { score } from "../rules/rules.js";
import { Table } from "../table/table.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { capitalised, clockTime, dealName, suitCount } from "../ui/format.js";
import { gettext, ngettext, pgettext } from "../ui/words.js";
import { Notice } from "./notice.js";

/** @type {Record<Connection, string>} */
const CONNECTIONS = {
  connecting: gettext("Connecting"),
  live: pgettext("connection", "Live"),
  http: gettext("Online, not live"),
  offline: gettext("Offline"),
  gone: gettext("Signed out"),
};
const ANNOUNCEMENTS_KEPT = 6;
/** Most moves are saved sooner than this, and the label would only flicker. */
const SAVING_MS = 600;

/** @typedef {Record<string, (() => unknown) | undefined>} Commands */

export class Board {
  table = new Table(true);
  #deal = h("span", { class: "deal-name" });
  #moves = h("b", { "data-figure": "moves" });
  #score = h("b", { "data-figure": "score" });
  #clock = h("b", { "data-figure": "clock" });
  #left = h("span", { class: "time-left", hidden: true });
  #connection = h("span", { class: "connection", role: "status" });
  #cover = h("div", { class: "cover", hidden: true });
  #log = h("div", { class: "visually-hidden", role: "log" });
  /** @type {Record<string, HTMLButtonElement[]>} */
  #buttons = {};
  #savingTimer = 0;
  /** How many moves the server had when that timer began. */
  #saved = -1;

  /**
   * @param {Commands} commands a control is left out if its command is
   */
  constructor(commands) {
    /** @type {(name: import("../ui/icons.js").IconName, label: string, kind?: string) => Node | null} */
    const control = (name, label, kind = "tool") => {
      const command = commands[name];
      if (!command) return null;
      const made = button(label, command, { icon: name, class: `${kind} ${kind}-${name}` });
      this.#buttons[name] = [...(this.#buttons[name] ?? []), made];
      return made;
    };
    this.notice = new Notice(commands, () => this.focus());
    const { stock, runs, columns, cards } = this.table;
    stock.addEventListener("click", () => commands.deal?.());
    const resume = button(gettext("Resume"), () => commands.pause?.(), { class: "button primary" });
    fill(
      this.#cover,
      h("h2", {}, gettext("Paused")),
      h("p", {}, gettext("The clock is stopped.")),
      resume,
    );
    this.element = h(
      "div",
      { class: "table game" },
      h(
        "div",
        { class: "tools" },
        control("new", pgettext("game", "New")),
        control("undo", gettext("Undo")),
        control("redo", gettext("Redo")),
        control("hint", gettext("Hint")),
        control("finish", gettext("Auto-finish")),
        control("pause", gettext("Pause")),
        control("resign", gettext("Resign")),
        control("end", gettext("End game")),
      ),
      stock,
      h(
        "p",
        { class: "status" },
        this.#deal,
        h("span", {}, h("small", {}, gettext("Moves"), " "), this.#moves),
        h("span", {}, h("small", {}, gettext("Score"), " "), this.#score),
        h("span", { class: "clock" }, h("small", {}, gettext("Time"), " "), this.#clock),
        this.#left,
        this.#connection,
      ),
      runs,
      columns,
      this.#cover,
      this.notice.element,
      h(
        "div",
        { class: "under" },
        control("undo", gettext("Undo"), "thumb"),
        control("options", gettext("Game options")),
        control("deal", pgettext("verb", "Deal"), "thumb"),
      ),
      cards,
      this.#log,
    );
  }

  /** @param {Playable} playable */
  show({ game, progress, unsent, over, redo, paused, connection }) {
    const { par, difficulty } = game.deal;
    const friendly = game.contest && !game.ranked && gettext("friendly");
    const grades = game.contest
      ? [difficulty && capitalised(difficulty.label), par && gettext("par %(par)s", { par })]
      : [];
    const suits = !game.contest && suitCount(game.deal.suits);
    setText(this.#deal, [dealName(game), suits, friendly, ...grades].filter(Boolean).join(" · "));
    setText(this.#moves, String(progress.moveCount));
    setText(this.#score, String(score(progress)));
    this.#showConnection(connection, unsent, progress.moveCount - unsent);
    Object.assign(this.element.dataset, {
      connection,
      game: game.id,
      pending: unsent,
      status: game.status,
    });
    this.#setCovered(paused);
    this.#enable({
      undo: !over && game.undo && progress.steps.length > 0,
      redo: !over && redo !== undefined,
      hint: !over,
      finish: !over && finishingMoves(progress.position) !== null,
      pause: !over,
      resign: !over,
      end: !over && progress.moveCount > 0,
      deal: !over && progress.position.stock.length > 0,
    });
  }

  /**
   * @param {number} elapsedMs
   * @param {number | null} leftMs until the deadline, when that is near enough to matter
   */
  showTime(elapsedMs, leftMs) {
    setText(this.#clock, clockTime(elapsedMs));
    this.#left.hidden = leftMs === null;
    setText(this.#left, gettext("%(time)s left", { time: clockTime(leftMs ?? 0) }));
  }

  /** Puts the focus where play goes on. */
  focus() {
    const column = this.table.slots.find((slot) => slot.tabIndex === 0);
    (this.#cover.hidden ? column : this.#cover.querySelector("button"))?.focus();
  }

  /** @param {string} text for screen readers only */
  announce(text) {
    if (!text) return;
    this.#log.append(h("p", {}, text));
    if (this.#log.childElementCount > ANNOUNCEMENTS_KEPT) this.#log.firstChild?.remove();
  }

  /** @type {(connection: Connection, unsent: number, saved: number) => void} */
  #showConnection(connection, unsent, saved) {
    const isSaving = unsent > 0 && (connection === "live" || connection === "http");
    if (isSaving && saved === this.#saved) return;
    clearTimeout(this.#savingTimer);
    this.#saved = isSaving ? saved : -1;
    const state =
      connection === "offline" && unsent
        ? ngettext("Offline, %(count)s move to send", "Offline, %(count)s moves to send", unsent)
        : CONNECTIONS[connection];
    setText(this.#connection, state);
    this.#connection.classList.remove("saving");
    if (!isSaving) return;
    this.#savingTimer = window.setTimeout(() => {
      setText(this.#connection, gettext("Saving…"));
      this.#connection.classList.add("saving");
    }, SAVING_MS);
  }

  /** @param {boolean} covered */
  #setCovered(covered) {
    if (covered !== this.#cover.hidden) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.#cover.hidden = !covered;
    this.element.classList.toggle("covered", covered);
    if (hadFocus) this.focus();
  }

  /**
   * A control that is off keeps the focus and can be pressed, so that it can say why it is off.
   * @param {Record<string, boolean>} enabled
   */
  #enable(enabled) {
    for (const [name, on] of Object.entries(enabled)) {
      for (const each of this.#buttons[name] ?? []) each.ariaDisabled = on ? null : "true";
    }
  }
}

/** Play by keyboard. The focused column is the cursor, so screen readers follow it. */

import { COLUMNS } from "../rules/cards.js";
import { fittingCount, runLength } from "../rules/rules.js";
import { gripName } from "../table/labels.js";
import { clamp } from "../table/layout.js";
import { gettext } from "../ui/words.js";

/** The top row of digits, left to right, names the columns. */
const DIGITS = "1234567890";
/** @type {Record<string, string>} */
const LETTERS = { d: "deal", u: "undo", r: "redo", h: "hint", f: "finish", p: "pause" };

export class Keyboard {
  #column = 0;
  /** How many cards Enter would pick up, at most. */
  #depth = Infinity;
  #table;
  #hand;
  #announce;

  /**
   * @param {import("../table/table.js").Table} table
   * @param {import("./hand.js").Hand} hand
   * @param {object} game
   * @param {Record<string, (() => unknown) | undefined>} game.commands
   * @param {(text: string) => void} game.announce
   * @param {AbortSignal} game.signal
   */
  constructor(table, hand, { commands, announce, signal }) {
    this.#table = table;
    this.#hand = hand;
    this.#announce = announce;
    for (const [column, slot] of table.slots.entries()) {
      slot.tabIndex = column ? -1 : 0;
      slot.addEventListener("focus", () => this.#arrive(column));
      slot.addEventListener("blur", () => table.mark({ cursor: null }));
      // A click that no pointer made is Enter, Space or a screen reader.
      slot.addEventListener("click", (event) => {
        if (/** @type {MouseEvent} */ (event).detail === 0) this.#choose(column);
      });
    }
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const action = !isForSomethingElse(event) && this.#action(event, commands);
      if (!action) return;
      event.preventDefault();
      action();
    };
    document.addEventListener("keydown", onKey, { signal });
  }

  /** Follows a change of position. */
  refresh() {
    const showing = this.#table.slots[this.#column].matches(":focus-visible");
    this.#table.mark({ cursor: showing && !this.#hand.held ? this.#grip() : null });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Record<string, (() => unknown) | undefined>} commands
   */
  #action(event, commands) {
    const key = keyOf(event).toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key === "z") return event.shiftKey ? commands.redo : commands.undo;
      return key === "y" ? commands.redo : undefined;
    }
    // By position too, since some keyboards have their digits on Shift.
    const column = DIGITS.indexOf(/^Digit(\d)$/.exec(event.code)?.[1] ?? key);
    if (column >= 0) return () => !event.repeat && this.#choose(column);
    if (key in LETTERS) return event.repeat && key === "d" ? undefined : commands[LETTERS[key]];
    const inside = this.#table.columns.contains(document.activeElement);
    /** @type {Record<string, () => void>} */
    const keys = {
      arrowleft: () => this.#focus(this.#column - Number(inside)),
      arrowright: () => this.#focus(this.#column + Number(inside)),
      arrowup: () => this.#reach(+1),
      arrowdown: () => this.#reach(-1),
      home: () => this.#focus(0),
      end: () => this.#focus(COLUMNS - 1),
      escape: () => {
        if (this.#hand.held) this.#announce(gettext("Let go."));
        this.#hand.release();
        this.refresh();
      },
    };
    return keys[key];
  }

  /** @param {number} column */
  #focus(column) {
    this.#table.slots[(column + COLUMNS) % COLUMNS].focus({ focusVisible: true });
    this.refresh();
  }

  /** @param {number} column */
  #arrive(column) {
    this.#table.slots[this.#column].tabIndex = -1;
    this.#table.slots[column].tabIndex = 0;
    this.#column = column;
    this.#depth = Infinity;
    this.refresh();
  }

  /** @param {number} more cards of the run to take; negative for fewer */
  #reach(more) {
    this.#focus(this.#column);
    const { held, position } = this.#hand;
    const grip = held ?? this.#grip();
    if (!position || !grip.count) return;
    const count = clamp(grip.count + more, 1, runLength(position, grip.source));
    if (held) {
      this.#hand.hold({ ...held, count });
    } else {
      this.#depth = count;
      this.#announce(gripName(position, this.#grip()));
    }
    this.refresh();
  }

  /** @param {number} column */
  #choose(column) {
    this.#focus(column);
    const hand = this.#hand;
    const { held, position } = hand;
    if (!position) return;
    if (held?.source === column) hand.send();
    else if (held)
      hand.drop(column, Math.min(held.count, fittingCount(position, held.source, column)));
    else if (this.#grip().count) hand.hold(this.#grip());
    else this.#announce(gettext("There is nothing to pick up here."));
    this.#depth = Infinity;
    this.refresh();
  }

  #grip() {
    const { position } = this.#hand;
    const run = position ? runLength(position, this.#column) : 0;
    return { source: this.#column, count: Math.min(this.#depth, run) };
  }
}

/**
 * Where the keyboard has another alphabet, a letter key counts as the Latin letter in its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const latin = /^([ -~]|\p{Script=Latin})$/u.test(key);
  return (!latin && /^Key([A-Z])$/.exec(code)?.[1]) || key;
}

/** @param {KeyboardEvent} event */
export function isForSomethingElse({ target, altKey }) {
  const typing = target instanceof Element && target.closest("input, textarea, select");
  return Boolean(
    altKey || typing || document.querySelector("dialog[open], nav [aria-expanded=true]"),
  );
}

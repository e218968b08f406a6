/** The cards that the player has picked up, whether by pointer or by keyboard. */

import { HIDDEN } from "../rules/cards.js";
import { bestTarget, targets } from "../rules/choices.js";
import { IllegalMove, runLength, writeShift } from "../rules/rules.js";
import { gripName } from "../table/labels.js";
import { options } from "../ui/options.js";
import { gettext } from "../ui/words.js";

/** @typedef {import("../table/table.js").Grip} Grip */
/**
 * @typedef {object} Dealer
 * @property {() => Position | null} position null while no card may be touched
 * @property {(move: string) => boolean} play
 * @property {(reason: string) => void} refuse
 * @property {(text: string) => void} announce
 */

/**
 * A column as it looks. A face-down card may become known, if an undo covered it before the server
 * had named it, and that is no change.
 * @param {Position} position
 * @param {number} column
 */
const seen = ({ columns, down }, column) =>
  `${down[column]} ${columns[column].slice(down[column])}`;

export class Hand {
  /** @type {Grip | null} */
  held = null;
  /** The column as it was when its cards were picked up. */
  #heldFrom = "";
  #table;
  #dealer;

  /**
   * @param {import("../table/table.js").Table} table
   * @param {Dealer} dealer
   */
  constructor(table, dealer) {
    this.#table = table;
    this.#dealer = dealer;
  }

  get position() {
    return this.#dealer.position();
  }

  /** The columns that take the held cards. */
  get targets() {
    const { held, position } = this;
    return held && position ? targets(position, held.source, held.count) : [];
  }

  /** @param {Grip} grip */
  canHold({ source, count }) {
    return count > 0 && this.position !== null && count <= runLength(this.position, source);
  }

  /**
   * A tap drops the held cards on a column that takes them, sends them to the best spot if it is
   * on them, and otherwise picks up.
   * @param {Grip} grip
   */
  tap(grip) {
    const { held, position } = this;
    if (!position) return;
    if (held && this.targets.includes(grip.source)) {
      this.drop(grip.source);
    } else if (held?.source === grip.source && held.count === grip.count) {
      this.send();
    } else if (this.canHold(grip)) {
      this.hold(grip);
      if (options.oneTap && this.targets.length) this.send();
    } else {
      this.release();
      const cards = position.columns[grip.source];
      const faceUp = grip.count <= cards.length - position.down[grip.source];
      if (!grip.count || !faceUp || cards.at(-1) === HIDDEN) return;
      this.#table.shake(grip);
      this.#dealer.refuse(new IllegalMove("not_a_run").message);
    }
  }

  /** @param {Grip} grip */
  hold(grip) {
    const { position } = this;
    if (!position || !this.canHold(grip)) return;
    this.held = grip;
    this.#heldFrom = seen(position, grip.source);
    this.refresh();
    const columns = this.targets.map((column) => column + 1).join(", ");
    const cards = gripName(position, grip);
    this.#dealer.announce(
      columns
        ? gettext("Holding %(cards)s. Fits on column %(columns)s.", { cards, columns })
        : gettext("Holding %(cards)s. It fits nowhere.", { cards }),
    );
  }

  /**
   * @param {number} target
   * @param {number} [count] to play only the end of the held run
   */
  drop(target, count) {
    const { held } = this;
    if (!held) return;
    this.release();
    const move = writeShift({ source: held.source, target, count: count || held.count });
    if (!this.#dealer.play(move)) this.#table.shake(held);
  }

  /** Plays the held cards to the best spot. */
  send() {
    const { held, position } = this;
    if (!held || !position) return;
    const target = bestTarget(position, held.source, held.count);
    if (target === undefined) {
      this.release();
      this.#table.shake(held);
      this.#dealer.refuse(
        gettext("There is no better place for the %(cards)s.", { cards: gripName(position, held) }),
      );
    } else {
      this.drop(target);
    }
  }

  release() {
    if (!this.held) return;
    this.held = null;
    this.#table.letGo();
    this.refresh();
  }

  /** Follows a change of position. A card turning up elsewhere leaves the hand as it is. */
  refresh() {
    const { held, position } = this;
    if (held && (!position || seen(position, held.source) !== this.#heldFrom)) this.release();
    else this.#table.mark({ held, targets: this.targets });
  }
}

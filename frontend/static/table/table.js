/**
 * Draws a position and animates the way to the next. It is told what to mark, and knows no moves.
 * Its owner puts `stock`, `runs`, `columns` and `cards` into one element of class `table`.
 */

import { COLUMNS, HIDDEN, RUN_LENGTH, RUNS_TO_WIN } from "../rules/cards.js";
import { isWon, runLength } from "../rules/rules.js";
import { h, setText } from "../ui/dom.js";
import { options } from "../ui/options.js";
import { gettext, ngettext, pgettext } from "../ui/words.js";
import { describeColumn } from "./labels.js";
import { Layout } from "./layout.js";
import { facesOf, RUNS, regroup, STOCK } from "./piles.js";
import { Sprite } from "./sprite.js";
import { isCrowded, openZoom, zoomButtons } from "./zoom.js";

const MOVE = { duration: 150 };
const DEAL_MS = 260;
const LIFT_MS = 340;
/** A press this many pixels past the end of a column still means its last card. */
const REACH = 14;

/**
 * @typedef {{source: number, count: number}} Grip the top `count` cards of a column
 * @typedef {object} Marks
 * @property {Grip | null} [held]
 * @property {Grip | null} [cursor] what Enter would pick up
 * @property {number[]} [targets] columns with a dashed outline
 * @property {number[]} [alerts] columns that are in the way
 * @property {Shift | "stock" | null} [hint]
 */

export class Table {
  #stockPile = h("span", { class: "pile" });
  #stockCount = h("b");
  #runPile = h("span", { class: "pile" });
  #runCount = h("b");
  #stockLabel = h(
    "span",
    { class: "count" },
    this.#stockCount,
    h("small", {}, " ", pgettext("caption under any number", "in stock")),
  );
  #runLabel = h(
    "span",
    { class: "count" },
    this.#runCount,
    h("small", {}, " ", pgettext("caption under any number", "runs")),
  );
  runs = h("div", { class: "runs" }, this.#runLabel, this.#runPile);
  cards = h("div", { class: "cards", "aria-hidden": "true" });
  /**
   * Told of a card that is chosen in a column that has been spread out.
   * @type {((grip: Grip) => void) | null}
   */
  onPick = null;
  #zooms = zoomButtons((column) => this.#position && openZoom(this.#position, column, this.onPick));
  /** @type {Sprite[][]} */
  #piles = Array.from({ length: RUNS + 1 }, () => []);
  /** @type {Marks} */
  #marks = {};
  #celebrating = false;
  #onResize = () => this.#resize();
  #resizes = new ResizeObserver(this.#onResize);
  /** @type {Position | null} */
  #position = null;
  /** @type {Layout | null} */
  #layout = null;

  /** @param {boolean} playable whether the stock and the columns are buttons */
  constructor(playable) {
    const tag = playable ? "button" : "div";
    this.stock = h(tag, { class: "stock" }, this.#stockPile, this.#stockLabel);
    this.slots = Array.from({ length: COLUMNS }, () =>
      h(tag, { class: "column", role: !playable && "img" }),
    );
    const role = playable ? "application" : "group";
    const label = playable
      ? gettext("Columns. Arrows choose; Enter picks up and drops.")
      : gettext("Columns");
    if (playable)
      this.stock.prepend(h("span", { class: "visually-hidden" }, pgettext("verb", "Deal"), ": "));
    this.columns = h("div", { class: "columns", role, "aria-label": label }, ...this.slots);
    this.columns.append(...this.#zooms);
    this.#piles[STOCK] = Array.from({ length: RUN_LENGTH * RUNS_TO_WIN }, () => new Sprite());
    this.cards.append(...this.#piles[STOCK].map((sprite) => sprite.element));
    for (const part of [this.cards, this.columns, this.stock]) this.#resizes.observe(part);
    document.addEventListener("options", this.#onResize);
  }

  get layout() {
    this.#layout ??= this.#measure();
    return this.#layout;
  }

  /**
   * The table must be in the page.
   * @param {Position} position
   * @param {boolean} [animate] the first position is then dealt out from the stock
   */
  show(position, animate = true) {
    if (position === this.#position) return;
    if (!this.#position && animate) {
      const [spot] = this.layout.stockPile(1);
      for (const sprite of this.#piles[STOCK]) sprite.place(spot, 0, null);
    }
    this.#position = position;
    this.#celebrating &&= isWon(position);
    const faces = facesOf(position);
    const moved = regroup(this.#piles, faces);
    for (const [pile, sprites] of this.#piles.entries()) {
      for (const [row, sprite] of sprites.entries()) {
        sprite.turnTo(faces[pile][row], animate && !moved.has(sprite));
      }
    }
    const flights = animate ? this.#flights(moved) : null;
    this.#arrange((sprite) => flights && (flights.get(sprite) ?? MOVE));
    this.#label(position);
    this.#paintMarks();
  }

  /** @param {Marks} changes the marks to replace; the others stay */
  mark(changes) {
    const before = JSON.stringify(this.#marks);
    if (JSON.stringify(Object.assign(this.#marks, changes)) !== before) this.#paintMarks();
  }

  #paintMarks() {
    const { held, cursor, targets, alerts, hint } = this.#marks;
    const shift = hint === "stock" ? null : hint;
    this.columns.classList.toggle("cleared", this.#celebrating);
    this.stock.classList.toggle("hinted", hint === "stock");
    for (const [pile, sprites] of this.#piles.entries()) {
      const free = pile < COLUMNS && this.#position ? runLength(this.#position, pile) : Infinity;
      for (const [row, { element, card }] of sprites.entries()) {
        const depth = sprites.length - row;
        /** @param {Grip | null} [grip] */
        const within = (grip) => grip?.source === pile && depth <= grip.count;
        element.classList.toggle("held", within(held));
        element.classList.toggle("cursor", within(cursor));
        element.classList.toggle("hinted", within(shift));
        element.classList.toggle("stuck", depth > free && card !== HIDDEN);
        element.classList.toggle(
          "buried",
          pile < COLUMNS && depth > 1 && !this.#uncovered(pile, row),
        );
        element.classList.toggle("piled", pile >= COLUMNS && !this.#celebrating);
      }
    }
    for (const [column, { classList }] of this.slots.entries()) {
      classList.toggle("target", Boolean(targets?.includes(column)));
      classList.toggle("alert", Boolean(alerts?.includes(column)));
      classList.toggle("hinted", shift?.target === column);
    }
  }

  /**
   * A pointer's place on the table.
   * @param {{clientX: number, clientY: number}} pointer
   */
  point({ clientX, clientY }) {
    const { left, top } = this.cards.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /**
   * The card at a point and those below it, by where they will come to rest. Past the end of a
   * column the count is 0.
   * @param {{x: number, y: number}} point
   * @returns {Grip}
   */
  gripAt({ x, y }) {
    const source = this.layout.columnAt(x);
    const spots = this.#spots(source);
    const row = spots.findLastIndex((spot, index) => spot.y <= y || index === 0);
    const onCard = row >= 0 && y <= spots[row].y + spots[row].height + REACH;
    return { source, count: onCard ? spots.length - row : 0 };
  }

  /**
   * Holds cards at an offset from their column until `letGo`.
   * @param {Grip} grip
   * @param {number} dx
   * @param {number} dy
   */
  drag({ source, count }, dx, dy) {
    const spots = this.#spots(source).slice(-count);
    this.#piles[source].at(-count - 1)?.element.classList.remove("buried");
    for (const [row, sprite] of this.#piles[source].slice(-count).entries()) {
      sprite.dragTo(spots[row].x + dx, spots[row].y + dy);
    }
  }

  letGo() {
    const dragged = this.#piles.flat().filter((sprite) => sprite.dragged);
    for (const sprite of dragged) sprite.dragged = false;
    if (!dragged.length) return;
    this.#arrange(() => MOVE);
    this.#paintMarks();
  }

  /** @param {Grip} grip */
  shake({ source, count }) {
    for (const sprite of this.#piles[source].slice(-count)) sprite.shake();
  }

  /** Fans the runs of a won game out over the table. */
  celebrate() {
    this.#celebrating = true;
    this.#arrange((_, row) => ({ duration: 800, delay: 45 * (row % RUN_LENGTH) + 2 * row }));
    this.#paintMarks();
  }

  destroy() {
    this.#resizes.disconnect();
    document.removeEventListener("options", this.#onResize);
  }

  /**
   * Dealt cards leave the stock one by one; a finished run comes together, then leaves ace first.
   * @param {Map<Sprite, number>} moved
   */
  #flights(moved) {
    /** @type {Map<Sprite, import("./sprite.js").Flight>} */
    const flights = new Map();
    const dealt = [...moved.keys()].filter((sprite) => moved.get(sprite) === STOCK);
    for (const [order, sprite] of dealt.entries()) {
      const delay = order * (dealt.length > COLUMNS ? 9 : 16);
      flights.set(sprite, { duration: DEAL_MS, delay, unseen: true });
    }
    const runs = moved.size > 2 * RUN_LENGTH ? [] : this.#piles[RUNS];
    for (const [row, sprite] of runs.entries()) {
      const place = row % RUN_LENGTH;
      const column = moved.get(runs[row - place + RUN_LENGTH - 1]) ?? RUNS;
      if (!moved.has(sprite) || column >= COLUMNS) continue;
      const level = this.#piles[column].length + RUN_LENGTH - 1 - place;
      const via = this.#spots(column, RUN_LENGTH)[level];
      flights.set(sprite, { duration: LIFT_MS, delay: MOVE.duration + 16 * place, via, level });
    }
    return flights;
  }

  /** @param {(sprite: Sprite, row: number) => import("./sprite.js").Flight | null} flight */
  #arrange(flight) {
    for (const [pile, sprites] of this.#piles.entries()) {
      const spots = this.#spots(pile);
      for (const [row, sprite] of sprites.entries()) {
        sprite.place(spots[row], row, flight(sprite, row));
      }
      if (pile >= COLUMNS) continue;
      const { area, height } = this.layout;
      const last = spots.at(-1);
      const extent = last ? last.y + last.height - area.y : height;
      this.slots[pile].style.setProperty("--extent", `${extent}px`);
      this.#zooms[pile].hidden = !isCrowded(spots.slice(this.#position?.down[pile]));
    }
  }

  /**
   * Whether the next card of a column is being dragged off this one.
   * @param {number} column
   * @param {number} row
   */
  #uncovered(column, row) {
    const [card, next] = this.#piles[column].slice(row);
    return next.dragged && !card.dragged;
  }

  /**
   * @param {number} pile
   * @param {number} [extra] cards to make room for, beyond those in it
   */
  #spots(pile, extra = 0) {
    const { layout } = this;
    const size = this.#piles[pile].length + extra;
    if (pile === STOCK) return layout.stockPile(size);
    if (pile === RUNS) return this.#celebrating ? layout.rosette() : layout.runPile(size);
    return layout.column(pile, size, this.#position?.down[pile] ?? 0);
  }

  /** @param {Position} position */
  #label(position) {
    setText(this.#stockCount, String(position.stock.length));
    setText(this.#runCount, `${position.runs.length}/${RUNS_TO_WIN}`);
    this.stock.title = ngettext(
      "%(count)s deal left",
      "%(count)s deals left",
      position.stock.length / COLUMNS,
    );
    for (const [column, slot] of this.slots.entries()) {
      slot.ariaLabel = describeColumn(position, column);
    }
  }

  #resize() {
    const before = JSON.stringify(this.#layout);
    this.#layout = this.#measure();
    if (this.#position && before !== JSON.stringify(this.#layout)) this.#arrange(() => null);
  }

  #measure() {
    const [area, stock, runs] = [this.columns, this.#stockPile, this.#runPile].map((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return { ...this.point({ clientX: left, clientY: top }), width, height };
    });
    const layout = new Layout(area, stock, runs, options.cardSize);
    for (const { style } of [this.cards, this.columns]) {
      style.setProperty("--card-width", `${layout.width}px`);
      style.setProperty("--index", `${layout.index}px`);
    }
    this.cards.classList.toggle("compact", layout.compact);
    for (const [column, { style }] of this.slots.entries()) {
      style.left = this.#zooms[column].style.left = `${layout.x(column) - area.x}px`;
    }
    return layout;
  }
}

/** Where cards lie, in pixels from the table's top left corner. Nothing here touches the page. */

import { COLUMNS, RUN_LENGTH, RUNS_TO_WIN } from "../rules/cards.js";

/** A card's height, in widths. */
export const TALL = 1.42;
/** Cards narrower than this get one large pip instead of a picture. */
const FULL_FACE_WIDTH = 60;
/**
 * For each size: how many card widths high the table is at least, so that long columns have room;
 * the share of that width which a card takes; and how much larger than usual its rank is written.
 */
const SIZES = {
  small: { depth: 5.5, share: 0.8, type: 1 },
  usual: { depth: 5.5, share: 1, type: 1 },
  large: { depth: 4.5, share: 1, type: 1.18 },
};
/** No choice of size makes a card narrower than this. */
const SMALLEST = 44;
const DEALS = 5;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * `x` and `y` are the corner of the card before it is scaled and turned about its centre. `strip`
 * is how much of a covered card shows.
 * @typedef {{x: number, y: number, scale: number, turn: number, height: number, strip: number}} Spot
 */

export class Layout {
  /**
   * @param {Box} area of the columns
   * @param {Box} stock
   * @param {Box} runs
   * @param {keyof typeof SIZES} size
   */
  constructor(area, stock, runs, size) {
    const { depth, share, type } = SIZES[size] ?? SIZES.usual;
    this.area = area;
    this.stock = stock;
    this.runs = runs;
    const room = area.width / COLUMNS;
    const gutter = Math.max(2, (room - 34) * 0.13);
    const full = Math.min(room - gutter, area.height / depth);
    this.width = Math.max(1, Math.floor(Math.max(share * full, Math.min(full, SMALLEST))));
    this.height = Math.round(this.width * TALL);
    this.pitch = Math.min(room, this.width * 1.22);
    this.left = area.x + (area.width - this.pitch * COLUMNS) / 2;
    this.compact = this.width < FULL_FACE_WIDTH;
    /** The height of the rank and suit, when a column is not crowded. */
    this.index = this.compact
      ? Math.min(this.width * 0.48, 19 * type)
      : type * Math.max(this.width * 0.21, 16.5);
  }

  /** @param {number} column */
  x(column) {
    return Math.round(this.left + column * this.pitch + (this.pitch - this.width) / 2);
  }

  /**
   * The nearest column.
   * @param {number} x
   */
  columnAt(x) {
    return Math.max(0, Math.min(COLUMNS - 1, Math.floor((x - this.left) / this.pitch)));
  }

  /**
   * A column always fits. Face-down cards close up first, then face-up ones, and last of all the
   * bottom card is cut short.
   * @param {number} column
   * @param {number} size
   * @param {number} down
   * @returns {Spot[]}
   */
  column(column, size, down) {
    const { area, index } = this;
    const covered = Math.max(0, size - down - 1);
    const roomy = Math.max(index * 1.4, Math.min(area.height / 17, this.width * 0.8, 30));
    const spare = area.height - this.height;
    const back = clamp(
      (spare - covered * roomy) / (down || 1),
      Math.max(2.5, this.width / 22),
      Math.max(7, this.width / 9),
    );
    /** @param {number} last how much of the bottom card shows */
    const share = (last) => (area.height - last - down * back) / (covered || 1);
    const strip = Math.min(
      roomy,
      Math.max(share(this.height), Math.min(index, share(index * 1.3))),
    );
    return Array.from({ length: size }, (_, row) => {
      const y = Math.round(Math.min(row, down) * back + Math.max(0, row - down) * strip);
      const height = Math.min(this.height, Math.floor(area.height - y));
      const shown = row < size - 1 ? strip : height;
      return { x: this.x(column), y: area.y + y, scale: 1, turn: 0, height, strip: shown };
    });
  }

  /**
   * One pile for each deal left.
   * @param {number} size
   */
  stockPile(size) {
    return Array.from({ length: size }, (_, card) =>
      this.#fanned(this.stock, Math.floor(card / COLUMNS), DEALS),
    );
  }

  /** @param {number} size */
  runPile(size) {
    return Array.from({ length: size }, (_, card) =>
      this.#fanned(this.runs, Math.floor(card / RUN_LENGTH), RUNS_TO_WIN),
    );
  }

  /** A won game: each run curls out from the centre as one of a spider's eight legs. */
  rosette() {
    const { area, width, height } = this;
    const reach = Math.min(area.width, area.height) / 2 - width * 0.55;
    return this.runPile(RUN_LENGTH * RUNS_TO_WIN).map((home, card) => {
      const along = (card % RUN_LENGTH) / (RUN_LENGTH - 2);
      if (along > 1) return home;
      const turn = 360 * (Math.floor(card / RUN_LENGTH) / RUNS_TO_WIN) + 75 * along;
      const [radius, angle] = [reach * (0.14 + 0.86 * along), (turn * Math.PI) / 180];
      return {
        ...home,
        x: area.x + (area.width - width) / 2 + radius * Math.sin(angle),
        y: area.y + (area.height - height) / 2 - radius * Math.cos(angle),
        scale: 0.3 + 0.5 * along,
        turn: turn + 225,
      };
    });
  }

  /**
   * @param {Box} box
   * @param {number} place
   * @param {number} places
   * @returns {Spot}
   */
  #fanned(box, place, places) {
    const { width, height } = this;
    const scale = box.height / height;
    const step = (box.width - width * scale) / (places - 1);
    const x = box.x + place * step - (width * (1 - scale)) / 2;
    return { x, y: box.y - (height * (1 - scale)) / 2, scale, turn: 0, height, strip: height };
  }
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

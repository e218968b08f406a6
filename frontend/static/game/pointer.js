/** Taps and drags, by mouse, pen or finger. */

import { options } from "../ui/options.js";

/** How far a pointer travels, in pixels, before a press becomes a drag. */
const DRAG_FROM = 6;
/** A drag shorter than this, in card widths, was a hurried tap. */
const SLIP = 0.35;
/** Cards let go within this many columns of one that takes them land on it. */
const SNAP = 0.95;
/** A tap that follows another this soon, and within this many pixels, is half of a double tap. */
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [500, 12];

/**
 * Makes a double tap on some of an element's controls act as one tap. Keys are left alone.
 * @param {HTMLElement} root
 * @param {string} selector
 */
export function ignoreSecondTaps(root, selector) {
  let firstAt = -Infinity;
  /** @param {MouseEvent} event */
  const sift = (event) => {
    const { target, detail, timeStamp } = event;
    if (!(detail && target instanceof Element && target.closest(selector))) firstAt = -Infinity;
    else if (timeStamp - firstAt < DOUBLE_TAP_MS) event.stopPropagation();
    else firstAt = timeStamp;
  };
  root.addEventListener("click", sift, { capture: true });
}

/**
 * @param {import("../table/table.js").Table} table
 * @param {import("./hand.js").Hand} hand
 */
export function listenToPointer(table, hand) {
  const area = table.columns;
  /**
   * @typedef {import("../table/table.js").Grip} Grip
   * @type {{id: number, x: number, y: number, grip: Grip, before: Grip | null, dragging: boolean} | null}
   */
  let press = null;
  /** The last tap that moved cards by itself. */
  let moved = { at: -Infinity, x: 0, y: 0 };
  table.onPick = (grip) => hand.tap(grip);

  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || press?.dragging) return;
    // A second finger may land before the first has lifted.
    if (press && press.id !== event.pointerId) hand.tap(press.grip);
    const point = table.point(event);
    const grip = table.gripAt(point);
    press = { id: event.pointerId, ...point, grip, before: hand.held, dragging: false };
    area.setPointerCapture(event.pointerId);
  });

  area.addEventListener("pointermove", (event) => {
    const { x, y } = table.point(event);
    if (press?.id !== event.pointerId) {
      area.classList.toggle("grabbable", hand.canHold(table.gripAt({ x, y })));
      return;
    }
    const { grip } = press;
    if (!press.dragging && Math.hypot(x - press.x, y - press.y) > DRAG_FROM && hand.canHold(grip)) {
      press.dragging = true;
      hand.hold(grip);
    }
    if (press.dragging && hand.held === grip) table.drag(grip, x - press.x, y - press.y);
  });

  area.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { grip, before, dragging, x, y } = press;
    press = null;
    const end = table.point(event);
    if (!dragging) {
      tap(grip, end, event.timeStamp);
    } else if (Math.hypot(end.x - x, end.y - y) < Math.max(SLIP * table.layout.width, 12)) {
      hand.release();
      if (before) hand.hold(before);
      tap(grip, end, event.timeStamp);
    } else if (hand.held === grip) {
      land(grip.source, end.x - x);
    }
  });

  area.addEventListener("pointercancel", (event) => {
    if (press?.id !== event.pointerId) return;
    if (press.dragging) hand.release();
    press = null;
  });

  area.addEventListener("contextmenu", (event) => event.preventDefault());

  /**
   * With single-tap moves, the rest of a double tap would move the card that has just turned up.
   * @param {Grip} grip
   * @param {{x: number, y: number}} point
   * @param {number} at
   */
  function tap(grip, { x, y }, at) {
    const near = Math.hypot(x - moved.x, y - moved.y) <= DOUBLE_TAP_PIXELS;
    if (near && at - moved.at < DOUBLE_TAP_MS) return;
    const before = hand.position;
    hand.tap(grip);
    if (options.oneTap && hand.position !== before) moved = { at, x, y };
  }

  /**
   * @param {number} source
   * @param {number} dx how far the cards were dragged
   */
  function land(source, dx) {
    const reached = source + dx / table.layout.pitch;
    /** @param {number} column */
    const distance = (column) => Math.abs(column - reached);
    const [nearest] = hand.targets.sort((a, b) => distance(a) - distance(b));
    const under = table.layout.columnAt(table.layout.x(source) + table.layout.width / 2 + dx);
    if (under === source) hand.release();
    else hand.drop(distance(nearest) < SNAP ? nearest : under);
  }
}

/**
 * Settles once the player has made a whole new tap, click or key press.
 * @param {AbortSignal} signal
 */
export const nextPress = (signal) =>
  new Promise((resolve) => {
    const once = { once: true, signal };
    for (const [begins, ends] of [
      ["pointerdown", "click"],
      ["keydown", "keyup"],
    ])
      addEventListener(begins, () => addEventListener(ends, resolve, once), once);
  });

/** One card on the screen. Its true place changes at once; animation only shows it getting there. */

import { HIDDEN } from "../rules/cards.js";
import { h, reducedMotion } from "../ui/dom.js";
import { face } from "./faces.js";

const FLIP_MS = 140;
const EASING = "cubic-bezier(.2, .8, .3, 1)";
/** Added to the z-index of cards in the air and cards in the hand. */
const [FLYING, DRAGGED] = [200, 400];

/** @typedef {import("./layout.js").Spot} Spot */
/**
 * `via` is where the card lands first, `level` its height on the way, and `unseen` hides it until its
 * delay is over.
 * @typedef {{duration: number, delay?: number, via?: Spot, level?: number, unseen?: boolean}} Flight
 */

/** @param {Spot} spot */
const pose = ({ x, y, scale, turn }) => ({
  translate: `${x}px ${y}px`,
  scale: `${scale}`,
  rotate: `${turn}deg`,
});

export class Sprite {
  element = h("div", { class: "card" });
  card = HIDDEN;
  /** @type {Spot | null} */
  spot = null;
  dragged = false;
  /** @type {Animation | null} */
  #flight = null;
  #level = 0;
  /** @type {number | undefined} */
  #flightLevel;

  /**
   * @param {Card} card `HIDDEN` shows the back
   * @param {boolean} animate
   */
  turnTo(card, animate) {
    if (card === this.card) return;
    this.card = card;
    const { element } = this;
    if (card === HIDDEN) delete element.dataset.card;
    else element.dataset.card = card;
    element.innerHTML = card === HIDDEN ? "" : face(card);
    if (animate && !reducedMotion.matches) {
      element.animate({ transform: ["scaleX(.1)", "none"] }, { duration: FLIP_MS, easing: EASING });
    }
  }

  /**
   * @param {Spot} spot
   * @param {number} level its height in its pile
   * @param {Flight | null} flight null to jump
   */
  place(spot, level, flight) {
    const from = this.spot;
    const { style } = this.element;
    this.#level = level;
    if (this.dragged) return;
    this.spot = spot;
    if (from?.height !== spot.height) style.height = `${spot.height}px`;
    if (from?.strip !== spot.strip) style.setProperty("--strip", `${spot.strip}px`);
    if (from?.x !== spot.x || from.y !== spot.y || from.scale !== spot.scale) {
      const start = from && (this.#flight ? this.#midair() : pose(from));
      this.#land();
      Object.assign(style, pose(spot));
      if (start && flight && !reducedMotion.matches) this.#fly(start, spot, flight);
    }
    this.#stack();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  dragTo(x, y) {
    if (!this.spot) return;
    this.dragged = true;
    this.#land();
    this.spot = { ...this.spot, x, y };
    Object.assign(this.element.style, pose(this.spot));
    this.#stack();
  }

  shake() {
    if (reducedMotion.matches) return;
    const transform = [0, -4, 4, -2, 0].map((x) => `translateX(${x}px)`);
    this.element.animate({ transform }, 220);
  }

  /**
   * @param {Keyframe} start
   * @param {Spot} spot
   * @param {Flight} flight
   */
  #fly(start, spot, { duration, delay = 0, via, level, unseen }) {
    this.#flightLevel = level;
    /** @type {Keyframe[]} */
    let frames = [{ ...start, easing: EASING }, pose(spot)];
    let timing = { duration, delay };
    if (via) {
      const total = delay + duration;
      const rests = [Math.min(delay, FLIP_MS), delay].map((ms) => ({
        ...pose(via),
        offset: ms / total,
        easing: EASING,
      }));
      frames = [frames[0], ...rests, frames[1]];
      timing = { duration: total, delay: 0 };
    } else if (unseen) {
      frames = [{ ...frames[0], opacity: 0 }, { opacity: 1, offset: 0.01 }, frames[1]];
    }
    this.#flight = this.element.animate(frames, { ...timing, fill: "backwards" });
    this.#flight.onfinish = () => {
      this.#land();
      this.#stack();
    };
  }

  #midair() {
    const { translate, scale, rotate } = getComputedStyle(this.element);
    return { translate, scale, rotate };
  }

  #land() {
    if (!this.#flight) return;
    this.#flight.onfinish = null;
    this.#flight.cancel();
    this.#flight = null;
  }

  #stack() {
    const resting = this.#level + (this.dragged ? DRAGGED : 1);
    const flying = FLYING + (this.#flightLevel ?? this.#level);
    this.element.style.zIndex = String(this.#flight ? flying : resting);
  }
}

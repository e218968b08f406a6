/** The player's options, kept in this browser. Styles read them as attributes of <html>. */

import { store, stored } from "./storage.js";

const DEFAULTS = {
  /** @type {"auto" | "light" | "dark"} */
  theme: "auto",
  /** @type {"small" | "usual" | "large"} */
  cardSize: "usual",
  /** @type {"web" | "ruby" | "lattice" | "dew"} */
  back: "web",
  /** @type {"green" | "blue" | "wine" | "slate"} */
  felt: "green",
  clock: true,
  fourColours: false,
  dimming: true,
  sound: false,
  oneTap: false,
  winnable: false,
  easy: false,
  /** Of the last practice game begun. */
  suits: 2,
  dailySuits: 2,
};

/** @type {typeof DEFAULTS} */
export const options = { ...DEFAULTS, ...stored("options") };

/** @param {Partial<typeof DEFAULTS>} changes */
export function setOptions(changes) {
  // Another tab may have changed other options since this one read them.
  store("options", Object.assign(options, stored("options"), changes));
  applyOptions();
}

export function applyOptions() {
  const root = document.documentElement;
  const { theme, back, felt } = options;
  Object.assign(root.dataset, { theme, back, felt });
  root.classList.toggle("no-clock", !options.clock);
  root.classList.toggle("four-colours", options.fourColours);
  root.classList.toggle("dimming", options.dimming);
  document.dispatchEvent(new Event("options"));
}

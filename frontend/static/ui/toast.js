/** Short messages that go away by themselves. Screen readers hear them. */

import { byId, fill, h } from "./dom.js";

const BASE_MS = 2000;
const MS_PER_LETTER = 45;

let timer = 0;

/** @param {string} text */
export function toast(text) {
  const region = byId("toast");
  fill(region, h("p", {}, text));
  // As a popover it shows above an open dialog.
  region.hidePopover();
  region.showPopover();
  clearTimeout(timer);
  timer = window.setTimeout(clearToast, BASE_MS + MS_PER_LETTER * text.length);
}

export function clearToast() {
  byId("toast").replaceChildren();
}

/**
 * Runs an action and toasts its failure.
 * @param {() => unknown} action
 * @returns {Promise<unknown> | undefined} a promise that never rejects, if the action is async
 */
export function attempt(action) {
  const result = action();
  return result instanceof Promise ? result.catch((error) => toast(error.message)) : undefined;
}

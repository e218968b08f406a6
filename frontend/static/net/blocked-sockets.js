/** Tells the visitor when the server answers but no WebSocket gets through to it. */

import { button } from "../ui/controls.js";
import { Warning } from "../ui/warning.js";
import { gettext } from "../ui/words.js";

const EXPLANATION = gettext(
  "Live updates are off, because WebSockets do not reach this server. Your moves are still saved. If you run this server, let its proxy pass the Upgrade and Connection headers.",
);
const LOOK_EVERY_MS = 30_000;

const warning = new Warning();
let nextLook = 0;

function dismiss() {
  nextLook = Infinity;
  warning.hide();
}

document.addEventListener("socket", () => warning.hide());

/** @param {string} url of a socket that the server refuses to nobody */
export async function explainIfBlocked(url) {
  if (performance.now() < nextLook || warning.showing) return;
  nextLook = performance.now() + LOOK_EVERY_MS;
  // Asked before and after, so that a server that is stopping or starting is not taken for a proxy.
  if ((await isServing()) && !(await opens(url)) && (await isServing())) {
    warning.show(EXPLANATION, button(gettext("Dismiss"), dismiss, { class: "button small" }));
  }
}

/** A socket needs the database too. */
const isServing = () =>
  fetch("/api/v1/daily?limit=1", { cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );

/**
 * @param {string} url
 * @returns {Promise<boolean>}
 */
const opens = (url) =>
  new Promise((resolve) => {
    const socket = new WebSocket(url);
    socket.onclose = () => resolve(false);
    socket.onopen = () => {
      resolve(true);
      socket.close();
    };
  });

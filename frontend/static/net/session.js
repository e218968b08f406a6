/**
 * Who is playing in this browser. The cookie decides that. The last player is also remembered in
 * storage, so that an ended session is never mistaken for a first visit.
 */

import { handOver } from "../saves/saves.js";
import { button, linkButton } from "../ui/controls.js";
import { onStored, store, stored } from "../ui/storage.js";
import { Warning } from "../ui/warning.js";
import { gettext } from "../ui/words.js";
import { ApiError, api, unless } from "./api.js";
import { inOneTab } from "./one-tab.js";

const KEY = "player";
const LOGIN = "/login";
const WAYS_IN = [LOGIN, "/signup", "/reset", "/recover", "/sign-in"];
const ENDED = {
  error: { code: "unauthenticated", message: gettext("Your session has ended. Log in to go on.") },
};

/** What the server knew when it made this page. A page kept for use offline knows nothing. */
const page = document.body.dataset;
const ended = new Warning();
const departures = new BroadcastChannel("spider-player");
departures.onmessage = ({ data: path }) =>
  path.startsWith(LOGIN) ? location.replace(LOGIN) : location.reload();

/** @type {Promise<Player | null> | undefined} */
let known;

/** @returns {Player | null} */
export const lastPlayer = () => stored(KEY);

/** @param {Player | null} player */
function remember(player) {
  const last = lastPlayer();
  if (last && last.id !== player?.id) handOver(last);
  store(KEY, player);
}

if (page.player) {
  const player = {
    id: page.player,
    username: page.name ?? "",
    guest: "guest" in page,
    bot: "bot" in page,
  };
  known = Promise.resolve(player);
  remember(player);
}

/** Asks the server, whatever is known. */
export function freshPlayer() {
  known = api.get("/me").then(welcome, (error) => {
    if (error.status === 401) return welcome(null, error.body.banned && error.message);
    known = undefined;
    throw error;
  });
  return known;
}

/**
 * @param {Player | null} player
 * @param {string} [ban] why the last player can no longer play, if they are banned
 */
function welcome(player, ban) {
  const last = lastPlayer();
  if (player) {
    remember(player);
    ended.hide();
    document.dispatchEvent(new Event("player"));
  } else if (ban) {
    ended.show(ban);
  } else if (last && !WAYS_IN.includes(location.pathname)) {
    explainEnd(last);
  }
  return player;
}

/** The player, or null for a visitor who has not played yet or whose session has ended. */
export function currentPlayer() {
  if (known) return known;
  return lastPlayer() || "offline" in page ? freshPlayer() : Promise.resolve(null);
}

/** Keeps this page in step with the session for as long as it is open. */
export function checkSession() {
  const check = () => freshPlayer().catch(() => {});
  currentPlayer().catch(() => {});
  document.addEventListener("refused", check);
  onStored(KEY, check);
  for (const use of ["pointerdown", "click"]) addEventListener(use, leadBack, { capture: true });
}

/**
 * Makes a link to a way in lead back to where that began.
 * @param {Event} event
 */
function leadBack({ target }) {
  const link = target instanceof Element ? target.closest("a") : null;
  if (link?.origin !== location.origin || !WAYS_IN.includes(link.pathname)) return;
  if (link.search && !("led" in link.dataset)) return;
  link.dataset.led = "";
  link.search = WAYS_IN.includes(location.pathname) ? location.search : backHere();
}

/**
 * The player, who becomes a guest if this browser has had none. Rejects if their session has ended.
 * Where sign-up needs an invitation there are no guests: the browser then goes to the login page,
 * and the promise never settles.
 * @returns {Promise<Player>}
 */
export async function ensurePlayer() {
  const player = (await currentPlayer()) ?? (await inOneTab(findOrMakePlayer).catch(sendToLogin));
  if (!player) throw new ApiError(401, ENDED);
  return player;
}

async function findOrMakePlayer() {
  const found = await freshPlayer();
  if (found || lastPlayer()) return found;
  const { player } = await api.post("/guests", { session: true });
  known = Promise.resolve(player);
  return welcome(player);
}

const backHere = () => `?next=${encodeURIComponent(location.href.slice(location.origin.length))}`;

/**
 * @param {ApiError} error
 * @returns {Promise<never>}
 */
function sendToLogin(error) {
  if (!error.body?.invite_only) throw error;
  location.replace(LOGIN + backHere());
  return new Promise(() => {});
}

/** @param {Player} last */
function explainEnd({ guest, username }) {
  const text = guest
    ? gettext("Your guest session has ended, so its earlier games can no longer be reached.")
    : gettext("Your session has ended. Log in to go on as %(player)s.", { player: username });
  const asGuest = () => changePlayer(location.pathname + location.search, null);
  ended.show(
    text,
    linkButton(gettext("Log in"), LOGIN, { class: "button small primary" }),
    !("inviteOnly" in page) &&
      button(gettext("Go on as a guest"), asGuest, { class: "button small" }),
  );
}

/**
 * Loads every tab anew for another player, or for none, and takes this one to `path`.
 * @param {string} path
 * @param {Player | null} player
 */
export function changePlayer(path, player) {
  remember(player);
  departures.postMessage(path);
  location.replace(path);
}

export async function logOut() {
  await unless([401], api.delete("/session"));
  changePlayer(LOGIN, null);
}

/** On every page: follows what is waiting for the player. The code that shows it loads on demand. */

import { api } from "../net/api.js";
import { LiveSocket } from "../net/socket.js";

/** The latest. Each one is also announced by an `inbox` event on the document. */
export const latest = { inbox: /** @type {Inbox | null} */ (null) };

/** @param {Inbox} inbox */
export const waitingIn = (inbox) => [
  ...inbox.invitations,
  ...inbox.lobbies,
  ...inbox.results,
  ...inbox.your_turn,
  ...inbox.tournaments,
  ...inbox.rulings.map(({ news }) => ({ url: `${location.origin}/race`, news })),
];

/** @param {Inbox} inbox */
async function hear(inbox) {
  const before = latest.inbox;
  latest.inbox = inbox;
  document.dispatchEvent(new Event("inbox"));
  if (![before, inbox].some((each) => each && (each.calls.length || waitingIn(each).length)))
    return;
  try {
    const { tell } = await import("./telling.js");
    tell(inbox, before);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error; // the connection has just dropped
  }
}

function listen() {
  const socket = new LiveSocket("/ws/me", {
    onMessage: hear,
    onState: async (live) => {
      const inbox = !live && (await api.get("/me/inbox").catch((error) => error));
      if (inbox.status === 401) stop();
      else if (inbox.calls && !socket.live) hear(inbox);
    },
  });
  function stop() {
    socket.close();
    awaitPlayer();
  }
}

const awaitPlayer = () => document.addEventListener("player", listen, { once: true });

if (document.body.dataset.player) listen();
else awaitPlayer();

/** On every page: counts what is waiting for the player in the bar, and says what is new. */

import { LiveSocket } from "../net/socket.js";
import { byId, fill, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { ngettext, woven } from "../ui/words.js";

const badge = h("span", { class: "badge", hidden: true });
const styles = h("link", { rel: "stylesheet", href: new URL("inbox.css", import.meta.url) });
/** @type {Map<string, string> | undefined} */
let known;

/** The latest. Each one is also announced by an `inbox` event on the document. */
export const latest = { inbox: /** @type {Inbox | null} */ (null) };

/** @param {Inbox} inbox */
export const waitingIn = (inbox) => [
  ...inbox.invitations,
  ...inbox.results,
  ...inbox.your_turn,
  ...inbox.tournaments,
  ...inbox.rulings.map(({ game, news }) => ({ id: game, news })),
];

/** @param {Inbox} inbox */
function hear(inbox) {
  const notices = waitingIn(inbox).filter(({ id }) => !location.pathname.includes(id));
  const waiting = new Map(notices.map(({ id, news }) => [id, news]));
  for (const [id, news] of waiting) if (known && known.get(id) !== news) toast(news);
  known = waiting;
  if (waiting.size && !styles.isConnected) document.head.append(styles);
  badge.hidden = !waiting.size;
  // Translators: invitations, turns and results that wait for the player. Only the number is seen.
  const told = ngettext("%(number)s waiting", "%(number)s waiting", waiting.size);
  const parts = woven(told, { number: waiting.size }).filter(Boolean);
  fill(
    badge,
    ...parts.map((part) =>
      typeof part === "number" ? part : h("span", { class: "visually-hidden" }, part),
    ),
  );
  latest.inbox = inbox;
  document.dispatchEvent(new Event("inbox"));
}

const listen = () => new LiveSocket("/ws/me", { onMessage: hear });

byId("nav-race").append(badge);
if (document.body.dataset.player) listen();
else document.addEventListener("player", listen, { once: true });

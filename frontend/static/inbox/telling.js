/** Counts what is waiting in the site's bar, and says what is new. Each thing is said once. */

import { byId, fill, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { ngettext, woven } from "../ui/words.js";
import { isHere, showCalls } from "./calls.js";
import { waitingIn } from "./inbox.js";

const badge = h("span", { class: "badge", hidden: true });
byId("nav-race").append(badge);
document.head.append(h("link", { rel: "stylesheet", href: new URL("inbox.css", import.meta.url) }));

/** @param {Inbox} inbox */
const elsewhereIn = (inbox) => waitingIn(inbox).filter(({ url }) => !isHere(url));

/**
 * @param {Inbox} inbox
 * @param {Inbox | null} before
 */
export function tell(inbox, before) {
  const waiting = elsewhereIn(inbox);
  const known = before && elsewhereIn(before).map(({ url, news }) => url + news);
  for (const { url, news } of known ? waiting : []) {
    const isCalled = inbox.calls.some((call) => call.url === url);
    if (!(isCalled || known?.includes(url + news))) toast(news);
  }
  badge.hidden = !waiting.length;
  // Translators: invitations, turns and results that wait for the player. Only the number is seen.
  const told = ngettext("%(number)s waiting", "%(number)s waiting", waiting.length);
  const parts = woven(told, { number: waiting.length }).filter(Boolean);
  fill(
    badge,
    ...parts.map((part) =>
      typeof part === "number" ? part : h("span", { class: "visually-hidden" }, part),
    ),
  );
  showCalls(inbox.calls);
}

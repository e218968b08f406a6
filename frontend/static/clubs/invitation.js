/** What a club's page shows to someone who is not a member. */

import { api, patiently, unless } from "../net/api.js";
import { button, linkButton } from "../ui/controls.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/words.js";

const MAIN = { class: "button primary" };
const PRIVATE = gettext(
  "A club is private to its members. To join one, ask a member for its link.",
);
const RENEWED = gettext(
  "This invitation is not valid. It may have been renewed: ask a member for theirs.",
);
const ABOUT = gettext(
  "Members compare their dailies, play for a table each month, and hold tournaments.",
);

/**
 * @param {string} path the club's
 * @param {Player | null} me
 * @param {(club: Club) => void} onJoin
 */
export async function showInvitation(path, me, onJoin) {
  const panel = byId("outside");
  const code = new URLSearchParams(location.search).get("code");
  const query = `?${new URLSearchParams({ code: code ?? "" })}`;
  const ask = () => unless([400, 404], api.get(`${path}/invitation${query}`));
  /** @type {ClubBrief | null} */
  const club = code ? await patiently(ask) : null;
  const registered = me && !me.guest;
  const back = `?${new URLSearchParams({ next: club ? `${path}${location.search}#join` : path })}`;
  panel.hidden = false;
  if (!club) {
    const way = registered
      ? linkButton(gettext("My clubs"), "/clubs")
      : linkButton(gettext("Log in"), `/login${back}`);
    fill(
      panel,
      h("h1", {}, gettext("No club here for you")),
      h("p", {}, code ? RENEWED : PRIVATE),
      way,
    );
    return;
  }
  const problem = h("p", { class: "error", role: "alert" });
  const join = () =>
    api.post(`${path}/join`, { code }).then(onJoin, ({ message }) => setText(problem, message));
  const ways = registered
    ? [button(gettext("Join the club"), join, MAIN)]
    : [
        linkButton(gettext("Sign up and join"), `/signup${back}`, MAIN),
        linkButton(gettext("Log in and join"), `/login${back}`),
      ];
  const size = ngettext(
    "You are invited. It has %(count)s member.",
    "You are invited. It has %(count)s members.",
    club.member_count,
  );
  fill(
    panel,
    h("h1", { class: "name" }, h("bdi", {}, club.name)),
    h("p", {}, `${size} ${ABOUT}`),
    problem,
    ...ways,
  );
  if (registered && location.hash === "#join") await join();
}

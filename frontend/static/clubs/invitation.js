/** What a club's page shows to someone who is not a member. */

import { api, patiently, unless } from "../net/api.js";
import { button, linkButton } from "../ui/controls.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { counted } from "../ui/format.js";

const MAIN = { class: "button primary" };
const PRIVATE = "A club is private to its members. To join one, ask a member for its link.";
const RENEWED = "This invitation is not valid. It may have been renewed: ask a member for theirs.";
const ABOUT = "Members compare their dailies, play for a table each month, and hold tournaments.";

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
  const back = `?${new URLSearchParams({ next: club ? `${path}${query}#join` : path })}`;
  panel.hidden = false;
  if (!club) {
    const way = registered
      ? linkButton("My clubs", "/clubs")
      : linkButton("Log in", `/login${back}`);
    fill(panel, h("h1", {}, "No club here for you"), h("p", {}, code ? RENEWED : PRIVATE), way);
    return;
  }
  const problem = h("p", { class: "error", role: "alert" });
  const join = () =>
    api.post(`${path}/join`, { code }).then(onJoin, ({ message }) => setText(problem, message));
  const ways = registered
    ? [button("Join the club", join, MAIN)]
    : [
        linkButton("Sign up and join", `/signup${back}`, MAIN),
        linkButton("Log in and join", `/login${back}`),
      ];
  const size = `You are invited. It has ${counted(club.member_count, "member")}.`;
  fill(
    panel,
    h("h1", { class: "name" }, club.name),
    h("p", {}, `${size} ${ABOUT}`),
    problem,
    ...ways,
  );
  if (registered && location.hash === "#join") await join();
}

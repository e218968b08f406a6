/** A club's page: today's daily, the season, its tournaments and its members. */

import { refill, sharePanel } from "../contests/widgets.js";
import { complaintButton } from "../fair-play/complaint.js";
import { api, patiently, unless } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { eventList } from "../tournaments/lines.js";
import { segmented, suitPicker } from "../ui/controls.js";
import { byId, fill, setText } from "../ui/dom.js";
import { keepShowingPages, REFRESH_MS } from "../ui/lists.js";
import { options, setOptions } from "../ui/options.js";
import { SITE_NAME } from "../ui/site-name.js";
import { gettext, isolated, ngettext, pgettext } from "../ui/words.js";
import { showInvitation } from "./invitation.js";
import { showMembers } from "./members.js";
import { Seasons } from "./seasons.js";
import { followToday } from "./today.js";

const NO_TOURNAMENTS = gettext("None yet. Any member can organise one.");
/** @type {[string, string][]} */
const LEAGUES = [
  ["people", gettext("People")],
  ["bots", gettext("Bots")],
];

const main = byId("club");
const path = `/clubs/${main.dataset.id}`;
const me = await patiently(currentPlayer);
const chosen = { suits: options.dailySuits, league: me?.bot ? "bots" : "people" };
const seasons = new Seasons(path, me);
let following = new AbortController();

/** @returns {Promise<Club | null>} */
const read = () => unless([404], api.get(path));

/** @param {Club} club */
function show(club) {
  const { name, members, invitation, code } = club;
  document.title = `${isolated(name)} · ${SITE_NAME}`;
  setText(byId("name"), name);
  setText(
    byId("size"),
    [
      ngettext("%(count)s member", "%(count)s members", members.length),
      pgettext("a club", "private"),
    ].join(" · "),
  );
  byId("league").hidden = !members.some(({ bot }) => bot);
  const note = gettext("Anyone with this link can sign up and join.");
  refill(byId("invite"), code, () => [
    sharePanel(invitation, `${path}/qr.svg?v=${code.slice(-4)}`, note),
  ]);
  if (me) showMembers(club, me, show);
}

/** @param {Partial<typeof chosen>} choice */
function choose(choice) {
  const { suits, league } = Object.assign(chosen, choice);
  following.abort();
  following = new AbortController();
  seasons.choose(suits, league);
  followToday(path, chosen, me, (date) => seasons.refresh(date), following.signal);
}

/** Someone who has been removed, or whose club has gone, is told so by the page as it loads. */
async function refresh() {
  const club = document.hidden ? undefined : await read().catch(() => undefined);
  if (club) show(club);
  else if (club === null) location.reload();
}

/** @param {Club} club */
function enter(club) {
  // A tournament's link has led here, for its visitor to join the club first.
  const next = new URLSearchParams(location.search).get("next") ?? "";
  if (/^\/tournaments\/\w+$/.test(next)) return location.replace(next);
  history.replaceState(null, "", path);
  byId("outside").remove();
  byId("inside").hidden = false;
  show(club);
  const chooseSuits = (/** @type {number} */ suits) => {
    setOptions({ dailySuits: suits });
    choose({ suits });
  };
  fill(byId("suits"), suitPicker(chosen.suits, chooseSuits));
  fill(
    byId("league"),
    segmented(gettext("League"), LEAGUES, chosen.league, (league) => choose({ league })),
  );
  fill(byId("report"), complaintButton(gettext("Report this club"), path));
  choose({});
  keepShowingPages(byId("events"), `${path}/tournaments?limit=5`, eventList, NO_TOURNAMENTS);
  setInterval(refresh, REFRESH_MS);
}

const found = await patiently(read);
if (found) enter(found);
else await showInvitation(path, me, enter);

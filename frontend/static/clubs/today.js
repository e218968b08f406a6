/** Today's daily among a club's members, live. It moves on when the day does. */

import { commaList } from "../contests/phrases.js";
import { demotionNote, nameOf, place, refill } from "../contests/widgets.js";
import { api, serverNow } from "../net/api.js";
import { LiveSocket } from "../net/socket.js";
import { linkButton } from "../ui/controls.js";
import { byId, h } from "../ui/dom.js";
import { resultTime, runCount } from "../ui/format.js";
import { dataTable } from "../ui/lists.js";
import { gettext, ngettext } from "../ui/words.js";

const POLL_MS = 5000;
/** While the socket is up, only every so many polls are made, to see whether the day has turned. */
const POLLS_A_LOOK = 12;
const MOST_NAMES = 30;

/** @type {import("../ui/lists.js").Column<Entry>[]} */
const COLUMNS = [
  { title: "#", cell: place },
  { title: gettext("Player"), cell: (entry) => nameOf(entry), class: "name" },
  {
    title: gettext("Result"),
    cell: ({ status, elapsed_ms, runs }) =>
      status === "won" ? resultTime(elapsed_ms) : runCount(runs),
    class: "number",
  },
  { title: gettext("Moves"), cell: ({ move_count }) => move_count, class: "number" },
];

/** @type {(label: string, names: string[]) => HTMLElement | false} */
function namesLine(label, names) {
  const [players, more] = [commaList(names.slice(0, MOST_NAMES)), names.length - MOST_NAMES];
  const text =
    more > 0
      ? ngettext("%(players)s, and %(count)s more", "%(players)s, and %(count)s more", more, {
          players,
        })
      : players;
  return names.length > 0 && h("p", { class: "name" }, h("b", {}, label), " ", text);
}

/**
 * @param {string} path the club's
 * @param {{suits: number, league: string}} chosen
 * @param {Player | null} me
 * @param {(date: string) => void} onChange
 * @param {AbortSignal} signal ends it
 */
export function followToday(path, { suits, league }, me, onChange, signal) {
  const address = `${path}/daily/today/${suits}?league=${league}`;
  const panel = byId("today-table");
  let date = "";
  let polls = 0;

  /** @param {ClubDaily} daily */
  function show({ entries, playing, waiting, date: day }) {
    date = day;
    const action = playing.includes(me?.username ?? "")
      ? gettext("Resume today’s deal")
      : gettext("Play today’s deal");
    const mayPlay = [...playing, ...waiting].includes(me?.username ?? "");
    refill(panel, [address, day, entries, playing, waiting], () => {
      onChange(day);
      const table = dataTable(COLUMNS, entries, ({ player_id }) => player_id === me?.id);
      return [
        mayPlay &&
          linkButton(action, `/daily/today/${suits}`, {
            class: "button primary",
            icon: "play",
          }),
        entries.length > 0 &&
          h(
            "div",
            { class: "scrolls", tabindex: 0, role: "group", "aria-label": gettext("Today") },
            table,
          ),
        demotionNote(entries),
        namesLine(gettext("Playing now:"), playing),
        namesLine(gettext("Yet to play:"), waiting),
      ];
    });
  }

  const socket = new LiveSocket(`/ws${address}`, { onMessage: show });
  async function poll() {
    if (socket.live && ++polls % POLLS_A_LOOK) return;
    const daily = await api.get(`${address}&limit=200`).catch((error) => error);
    if (signal.aborted) return;
    if (daily instanceof Error) {
      if (date) return;
      refill(panel, [address, daily.message], () => {
        onChange(new Date(serverNow()).toISOString());
        return [h("p", { class: "empty" }, daily.message)];
      });
    } else if (!socket.live) show(daily);
    else if (daily.date !== date) socket.reconnect();
  }
  poll();
  const timer = setInterval(poll, POLL_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    socket.close();
  });
}

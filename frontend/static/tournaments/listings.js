/** What is live or coming, and the player's own tournaments. */

import { patiently } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { byId } from "../ui/dom.js";
import { keepShowingPages } from "../ui/lists.js";
import { gettext } from "../ui/words.js";
import { eventList } from "./lines.js";

const NOTHING = gettext(
  "Nothing is listed just now. Organise a tournament, or list a race of your own.",
);

keepShowingPages(byId("listed"), "/listings", eventList, NOTHING);
if (await patiently(currentPlayer)) {
  byId("mine").hidden = false;
  keepShowingPages(
    byId("own"),
    "/me/tournaments?limit=10",
    eventList,
    gettext("You are in none yet."),
  );
}

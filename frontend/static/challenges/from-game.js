/** Turns one of the player's games into a challenge on the same deal. */

import { resultFigures } from "../game/result.js";
import { api, patiently, unless } from "../net/api.js";
import { completeOpponent } from "../people/search.js";
import { linkButton } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { dealName, suitCount } from "../ui/format.js";
import { gettext } from "../ui/words.js";
import { makesChallenge } from "./create.js";
import { MOST_SEATS } from "./host-controls.js";

/** @param {Game} game */
function offerEnded(game) {
  const text = gettext(
    "The link carries this game as your result. Your friends play the same deal with no sign-up, and race your ghost.",
  );
  const assisted = gettext("This game had help, such as a hint, so it will be marked as assisted.");
  fill(
    byId("about"),
    heading(game),
    resultFigures(game),
    h("p", {}, text),
    game.assisted && h("p", { class: "muted" }, assisted),
  );
  offer(() => ({ game: game.id }));
}

/** @param {Game} game */
function offerUnfinished(game) {
  const { suits, number } = game.deal;
  const afresh = gettext(
    "Or make a link now, and everyone plays this deal from the start, you included.",
  );
  fill(
    byId("about"),
    heading(game),
    h("p", {}, gettext("Finish this game first, and the link will carry your time and moves.")),
    linkButton(gettext("Back to the game"), `/?game=${game.id}`, { icon: "back" }),
    number && h("p", {}, afresh),
  );
  if (!number) return;
  offer(({ opponent }) => ({
    mode: "async",
    suits,
    number,
    seats: opponent.trim() ? null : MOST_SEATS,
  }));
}

/** @param {Game} game */
const heading = (game) =>
  h("p", { class: "muted" }, `${dealName(game)} · ${suitCount(game.deal.suits)}`);

/** @param {(fields: Record<string, string>) => object} termsOf */
function offer(termsOf) {
  byId("details").hidden = false;
  completeOpponent();
  makesChallenge("offer", termsOf);
}

/** @param {string} reason */
const refuse = (reason) =>
  fill(byId("about"), h("p", {}, reason), linkButton(gettext("Other ways to race"), "/race"));

const id = new URLSearchParams(location.search).get("game");
const find = () => unless([401, 404], api.get(`/games/${encodeURIComponent(id ?? "")}`));
/** @type {Game | null} */
const game = id ? await patiently(find) : null;
if (!game)
  refuse(gettext("This link names no game of yours. Play one, then choose “Challenge a friend”."));
else if (game.deal.position) refuse(gettext("A set-up position cannot be used for a challenge."));
else if (!game.deal.number && !game.deal.secret) refuse(gettext("This deal is still sealed."));
else if (game.status === "playing") offerUnfinished(game);
else offerEnded(game);

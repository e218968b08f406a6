/** The practice table. The address always names the deal on it, so it can be sent to a friend. */

import { mountGame } from "../game/live.js";
import { latest, waitingIn } from "../inbox/inbox.js";
import { patiently } from "../net/api.js";
import { CURRENT } from "../saves/saves.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { byId, fill, h } from "../ui/dom.js";
import { dealName, suitCount } from "../ui/format.js";
import { setOptions } from "../ui/options.js";
import { store } from "../ui/storage.js";
import { gettext, pgettext } from "../ui/words.js";
import { anyGame, firstGame, isNewcomer, newSave, numberedGame } from "./choosing.js";
import { challengeButton, dealPath, practiceMenu } from "./menu.js";
import { openNewGame } from "./new-game.js";
import { PracticeGame } from "./practice-game.js";
import { openUnfinished, unfinishedGames } from "./unfinished.js";
import { welcome } from "./welcome.js";

const ABANDONING = gettext("The game on the table will count as one that you did not win.");

const seat = byId("seat");
/** @type {import("../game/live.js").LiveGame | undefined} */
let live;
/** @type {PracticeGame} */
let table;
let starting = false;

const isUnderWay = () => !table.over && table.progress.moveCount > 0;
/** A game from a set-up position counts for nothing. */
const isAtStake = () => isUnderWay() && !table.played.seed.position;
const restart = () => start(() => newSave(table.played));
const newGame = () =>
  openNewGame(table.played.seed.suits, isAtStake() ? ABANDONING : "", (suits) =>
    start(() => anyGame(suits), true),
  );
const listUnfinished = async () => openUnfinished(await unfinishedGames(table.key), resume);

/**
 * @param {Save} save
 * @param {(deal: string) => string} [news] for a game that the player has just asked for
 */
function sitDown(save, news) {
  const { seed, source } = save.played;
  live?.destroy();
  store(CURRENT, save.key);
  history.replaceState({ key: save.key }, "", seed.number ? dealPath(seed) : `/?game=${source}`);
  table = new PracticeGame(save);
  /** @param {number} number */
  const byNumber = (number) => start(() => numberedGame(seed.suits, number));
  const menu = () => practiceMenu(table, { restart, byNumber, listUnfinished });
  live = mountGame(seat, table, {
    practice: { newGame, restart, review, menu },
    result: () => [
      button(gettext("New game"), newGame, { class: "button primary" }),
      challengeButton(table),
      button(gettext("Ask the coach"), review, { icon: "hint" }),
      button(gettext("Play it again"), restart, { icon: "restart" }),
    ],
  });
  if (news) live.greet(news([dealName(table.game), suitCount(seed.suits)].join(", ")));
  return live;
}

/**
 * Puts a new game in place of the one on the table, which is resigned if it was begun.
 * @param {() => Save | Promise<Save>} make
 * @param {boolean} [agreed] whether the player has already been told that
 */
async function start(make, agreed = false) {
  if (starting) return;
  starting = true;
  try {
    const resigning = isUnderWay() ? table : null;
    if (
      resigning &&
      !agreed &&
      !(await confirmed(
        gettext("Leave this game?"),
        isAtStake() ? ABANDONING : "",
        gettext("Leave it"),
      ))
    )
      return;
    const save = await make();
    setOptions({ suits: save.played.seed.suits });
    sitDown(save, (deal) => gettext("New game: %(deal)s.", { deal }));
    resigning?.resign();
  } finally {
    starting = false;
  }
}

/** @param {import("./unfinished.js").Left} game */
async function resume(game) {
  const save = await game.take();
  if (!save) throw new Error(gettext("That game is no longer there."));
  sitDown(save, (deal) => gettext("Resumed: %(deal)s.", { deal }));
}

/** Without the network it fails before anything is ended. */
async function review() {
  const reviewed = table;
  await reviewed.settled();
  reviewed.resign();
  location.assign(`/games/${await reviewed.settled()}/coach`);
}

/** A player in the middle of a game is interrupted only for one whose clock is running. */
async function offerUnfinished() {
  const offered = live;
  const games = await unfinishedGames(table.key);
  const [first] = games;
  if (!first) return offerWaiting();
  if (isUnderWay() && !first.urgent) return;
  const text = first.urgent
    ? gettext("Your clock is still running in a game: %(game)s.", { game: first.name })
    : gettext("You have an unfinished game: %(game)s.", { game: first.name });
  const listAll = () => {
    offered?.offer(null);
    openUnfinished(games, resume);
  };
  offered?.offer({
    text,
    actions: [
      button(gettext("Resume"), () => resume(first), { class: "button primary" }),
      button(
        games.length > 1
          ? gettext("See all %(number)s", { number: games.length })
          : gettext("More"),
        listAll,
      ),
      button(gettext("Not now"), () => offered.offer(null)),
    ],
  });
}

/** The first thing in the inbox that is not called out already, until play begins. */
function offerWaiting() {
  if (!latest.inbox) return document.addEventListener("inbox", offerWaiting, { once: true });
  const { calls } = latest.inbox;
  const [first, ...others] = waitingIn(latest.inbox).filter(
    (each) => !calls.some(({ url }) => url === each.url),
  );
  if (!first || table.progress.moveCount) return;
  live?.offer({
    text: first.news,
    actions: [
      linkButton(pgettext("verb", "Open"), new URL(first.url).pathname, {
        class: "button primary",
      }),
      others.length > 0 && linkButton(gettext("See all"), "/race"),
      button(gettext("Not now"), () => live?.offer(null)),
    ],
  });
}

/** @param {...import("../ui/dom.js").Child} content */
const showInstead = (...content) =>
  fill(seat, h("div", { class: "waiting", role: "status" }, ...content));

const wayOut = () => linkButton(gettext("Go to the table"), "/");

patiently(firstGame, (error) => showInstead(error.message, location.search && wayOut())).then(
  (save) => {
    const isLinked = location.search !== "";
    const seated = sitDown(save);
    if (isNewcomer) welcome(seated, isLinked ? null : table.progress.position);
    else offerUnfinished();
  },
  (error) => showInstead(error.message, wayOut()),
);

/** The games that the player has begun and left, here or anywhere else. */

import { api } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { outbox } from "../saves/outbox.js";
import { allSaves, load, PLAYED } from "../saves/saves.js";
import { button } from "../ui/controls.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dealName, moveCount, suitCount } from "../ui/format.js";
import { store } from "../ui/storage.js";
import { gettext, pgettext } from "../ui/words.js";
import { gameById, isUnfinished, ownSaves } from "./choosing.js";

/** Of the server's, the latest this many are offered. The profile lists them all. */
const MOST_ASKED_FOR = 20;

/**
 * @typedef {object} Left
 * @property {string} name
 * @property {boolean} urgent whether its clock is running
 * @property {() => Promise<Save | null>} take for a contest, the browser goes there instead
 * @property {() => unknown} end
 */

/** @type {(game: Parameters<typeof dealName>[0], moves: number) => string} */
const describe = (game, moves) =>
  [dealName(game), suitCount(game.deal.suits), moveCount(moves)].join(", ");

/** @type {(save: Save) => Left} */
const fromSave = ({ key, played }) => ({
  name: describe({ deal: played.seed, contest: null }, played.moves.length),
  urgent: false,
  take: async () => load(key),
  end: () => {
    const latest = load(key)?.played;
    if (latest) store(PLAYED + key, { ...latest, resigned: true });
    outbox.send();
  },
});

/** @type {(game: Game) => Left} */
const fromServer = (game) => ({
  name: describe(game, game.move_count),
  urgent: game.contest !== null,
  take: () => gameById(game.id),
  end: () => api.post(`/games/${game.id}/resign`),
});

/** @returns {Promise<Game[]>} */
const askServer = async () =>
  (await currentPlayer())
    ? (await api.get(`/me/games?status=playing&limit=${MOST_ASKED_FOR}`)).entries
    : [];

/**
 * Contests first, then this browser's games, the latest first.
 * @param {string} except the key of the game on the table
 */
export async function unfinishedGames(except) {
  const games = await askServer().catch(() => []);
  const saved = new Set(allSaves().map(({ receipt }) => receipt.game?.id));
  const others = games.filter((game) => !saved.has(game.id));
  const here = ownSaves().filter((save) => save.key !== except && save.played.moves.length > 0);
  return [
    ...others.filter((game) => game.contest).map(fromServer),
    ...here.filter(isUnfinished).map(fromSave),
    ...others.filter((game) => !game.contest).map(fromServer),
  ];
}

/**
 * @param {Left[]} games
 * @param {(game: Left) => unknown} resume
 */
export function openUnfinished(games, resume) {
  closeDialogs();
  const rows = games.map((game) => {
    const end = async () => {
      await game.end();
      const ended = h(
        "span",
        { class: "badge", tabindex: -1 },
        pgettext("a game's state", "Resigned"),
      );
      ways.replaceChildren(ended);
      ended.focus();
    };
    const ways = h(
      "span",
      { class: "row" },
      !game.urgent && button(gettext("Resign"), end, { class: "button small" }),
      button(gettext("Resume"), () => resume(game), { class: "button small primary" }),
    );
    return h("li", { class: "row apart" }, h("span", {}, game.name), ways);
  });
  const list = h("ul", { class: "stack unfinished" }, ...rows);
  openDialog(
    gettext("Unfinished games"),
    rows.length ? list : h("p", {}, gettext("You have no other game under way.")),
  );
}

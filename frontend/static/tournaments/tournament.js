/** A tournament's page. It goes to the table when a round begins, and back when the game ends. */

import { patiently } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { closeDialogs } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { Overview } from "./overview.js";
import { RoundTable } from "./round-table.js";

const SPREAD_MS = 300;

const main = byId("tournament");
const path = `/tournaments/${main.dataset.id}`;
const viewer = { me: await patiently(currentPlayer) };

/** @type {{close(): void}} */
let screen = new Overview(main, path, viewer, sitDown);

/** @type {(game: Game, tournament: Tournament) => void} */
function sitDown(game, tournament) {
  screen.close();
  closeDialogs();
  screen = new RoundTable(main, path, game, tournament, getUp);
}

function getUp() {
  screen.close();
  screen = new Overview(main, path, viewer, sitDown, SPREAD_MS * Math.random());
}

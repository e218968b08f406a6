/** The analysis page: the editor or the board, by what the address names. */

import { api } from "../net/api.js";
import { showProblem } from "../replay/ended-game.js";
import { byId } from "../ui/dom.js";
import { options } from "../ui/options.js";
import { store, stored } from "../ui/storage.js";
import { toast } from "../ui/toast.js";
import { gettext } from "../ui/words.js";
import { Board } from "./board.js";
import { faultsOf } from "./deck.js";
import { blank } from "./draft.js";
import { Editor } from "./editor.js";
import { notesOf, notesOfGame } from "./line.js";
import { boardPath, linkedMove, linkedPosition } from "./links.js";
import { openPaste, readLinked } from "./text.js";

/** The editor's table, so that closing the tab loses no work. */
const DRAFT = "analysis:draft";

const main = byId("analysis");
/** @type {Board | undefined} */
let board;

const paste = () => openPaste(analyse);

/** @param {Position} position */
function edit(position) {
  board?.destroy();
  board = undefined;
  // The stored draft gives way only to a position that has been worked on.
  history.replaceState({ draft: position }, "", "/analysis");
  const changed = (/** @type {Position} */ draft) => {
    store(DRAFT, draft);
    if (history.state) history.replaceState(null, "");
  };
  new Editor(main, position, { changed, analyse, paste });
}

/** @param {import("./line.js").Notes} notes */
function openBoard(notes) {
  board?.destroy();
  board = new Board(main, notes, {
    edit,
    paste,
    settled: (position, latest) => history.replaceState({ notes: latest }, "", boardPath(position)),
  });
}

/** @param {Position} position */
function analyse(position) {
  if (faultsOf(position).length) edit(position);
  else openBoard(notesOf(position));
}

/** Whether the address named something that is now on the page. */
async function openLinked() {
  const query = new URLSearchParams(location.search);
  const [game, text] = [query.get("game"), query.get("position")];
  if (game) {
    await api.get(`/games/${encodeURIComponent(game)}/replay`).then(
      (replay) => openBoard(notesOfGame(replay, linkedMove(replay.moves.length))),
      (error) => showProblem(main, error),
    );
    return true;
  }
  if (text) return readLinked(analyse, text);
  const position = linkedPosition(query);
  if (position) analyse(position);
  else if (query.has("table")) toast(gettext("That link is damaged, and names no position."));
  return Boolean(position);
}

if (history.state?.notes) openBoard(history.state.notes);
else if (!(await openLinked())) edit(history.state?.draft ?? stored(DRAFT) ?? blank(options.suits));

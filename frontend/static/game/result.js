/** The dialog that sums up an ended game. */

import { explain } from "../fair-play/ruling.js";
import { api, wait } from "../net/api.js";
import { figures } from "../ui/controls.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { dealName, isSealed, parLine, resultTime, suitCount } from "../ui/format.js";
import { gettext } from "../ui/words.js";

const PAR_POLL_MS = 1500;
const PAR_POLLS = 40;

/** @param {Game} game */
export const headline = ({ status }) =>
  ({
    won: gettext("You won!"),
    resigned: gettext("You resigned"),
    expired: gettext("Time is up"),
    playing: "",
  })[status];

/** @param {Game} game */
export const resultFigures = (game) =>
  figures({
    [gettext("Time")]: resultTime(game.elapsed_ms),
    [gettext("Moves")]: game.move_count,
    [gettext("Undos")]: game.undo_count,
    [gettext("Score")]: game.score,
  });

/** @param {Game} game */
export function resultNote({ voided, held, assisted, status, looked_ahead, clean_first }) {
  const won = status === "won";
  if (voided && won) return gettext("An operator has voided this win, so it does not count.");
  if (voided) return gettext("An operator has voided this result, so it does not count.");
  if (held && won)
    return gettext("This win is waiting for review. It counts once an operator approves it.");
  if (held)
    return gettext("This result is waiting for review. It counts once an operator approves it.");
  if (won && looked_ahead && clean_first)
    return gettext(
      "You took back a deal, so this win ranks after every win that did not look ahead.",
    );
  return assisted ? gettext("This game is marked as assisted.") : "";
}

/**
 * @param {HTMLElement} note
 * @param {Game} game
 */
export function showNote(note, game) {
  const text = resultNote(game);
  const state = `${text} ${game.deal.secret}`;
  if (note.dataset.state === state) return note;
  note.dataset.state = state;
  note.hidden = !text;
  fill(note, h("p", {}, text));
  if (game.held || game.voided) explain(note, game);
  return note;
}

export const emptyNote = () => h("div", { class: "muted note stack", role: "status" });

/**
 * Keeps an open dialog in step with a review.
 * @param {Game} game
 */
export function followResult(game) {
  const note = document.querySelector("dialog.result .note");
  if (note instanceof HTMLElement) showNote(note, game);
}

/**
 * @param {Playable} playable
 * @param {import("../ui/dom.js").Child[]} actions
 */
export function openResult(playable, actions) {
  const { game } = playable;
  closeDialogs();
  const par = h("p", { class: "par", role: "status" }, parLine(game));
  const dialog = openDialog(
    headline(game),
    h("p", { class: "muted" }, [dealName(game), suitCount(game.deal.suits)].join(" · ")),
    resultFigures(game),
    par,
    emptyNote(),
    isSealed(game.deal) &&
      h("p", { class: "muted" }, gettext("Replays and the coach open when the contest closes.")),
    h("div", { class: "choices" }, ...actions),
  );
  dialog.classList.add("result");
  followResult(game);
  /** @type {HTMLElement | null} */ (dialog.querySelector(".primary"))?.focus();
  if (!game.deal.par) awaitPar(playable, par);
}

/**
 * The solver looks for par once a game has ended.
 * @param {Playable} playable
 * @param {HTMLElement} line
 */
async function awaitPar(playable, line) {
  let found = "";
  for (let polls = 0; polls < PAR_POLLS && line.isConnected && !found; ) {
    const offline = playable.connection === "offline";
    setText(
      line,
      offline ? gettext("Par follows when you are online again.") : gettext("Working out par…"),
    );
    await wait(PAR_POLL_MS);
    if (offline) continue;
    polls++;
    const asked = playable.settled().then((id) => api.get(`/games/${id}`));
    found = await asked.then(parLine, () => "");
  }
  line.textContent = found;
}

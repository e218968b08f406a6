/** An ended game with its review and its deal's par line, or a closed daily's par line alone. */

import { boardPath, gamePath, linkedMove } from "../analysis/links.js";
import { reportButton } from "../fair-play/report.js";
import { api, patiently, wait } from "../net/api.js";
import { playerLink } from "../people/links.js";
import { button, figures, linkButton } from "../ui/controls.js";
import { copy } from "../ui/dialog.js";
import { byId, fill, h } from "../ui/dom.js";
import { dayName, resultTime, suitCount } from "../ui/format.js";
import { attempt } from "../ui/toast.js";
import { gettext } from "../ui/words.js";
import { aboutLine, playOn, showProblem } from "./ended-game.js";
import { ReviewPanel } from "./review.js";
import { mountReplay } from "./viewer.js";

const PAR_POLL_MS = 1500;

const main = byId("replay");
const panel = byId("about");
/** @type {import("./viewer.js").Viewer} */
let viewer;

/** @type {(replay: Parameters<typeof mountReplay>[1], settings: Parameters<typeof mountReplay>[2]) => void} */
function watch(replay, settings) {
  viewer?.destroy();
  viewer = mountReplay(byId("viewer"), replay, settings);
  main.scrollTo(0, 0);
}

/** @param {() => string} path of the table as it stands */
const boardButton = (path) =>
  button(gettext("Open on the analysis board"), () => location.assign(path()));

function linkToMove() {
  const link = () => copy(`${location.origin}${location.pathname}?move=${viewer.move}`);
  return button(gettext("Copy a link to this move"), link, { icon: "link" });
}

/** @param {Replay} replay */
function showGame(replay) {
  const { id, player, moves, contest, deal } = replay;
  const par = h("span", {}, deal.par ?? "–");
  const parButton = h("span", { class: "contents" });
  const back = button(gettext("Back to the game"), () => watchGame(0), { icon: "back" });
  const link = linkToMove();
  const review = new ReviewPanel(replay, {
    onDone: () => back.hidden && watchGame(viewer.move),
    seek: watchGame,
    watch: (from, line) =>
      watchLine(gettext("The winning line"), [...moves.slice(0, from), ...line], from),
    playOn: (move) => playOn(id, move),
  });

  /** @param {number} move */
  function watchGame(move) {
    if (!back.hidden) watch(replay, { title: player, onSeek: (shown) => review.follow(shown) });
    [back.hidden, link.hidden] = [true, false];
    review.paint(viewer.strip);
    viewer.seek(move);
  }

  /** @type {(title: string, line: string[], from: number) => void} */
  function watchLine(title, line, from) {
    watch({ position: replay.position, moves: line }, { title });
    [back.hidden, link.hidden] = [false, true];
    review.follow(null);
    viewer.seek(from);
    viewer.play();
  }

  fill(
    panel,
    h("h1", {}, playerLink(player)),
    aboutLine(replay),
    figures({
      [gettext("Time")]: resultTime(replay.elapsed_ms),
      [gettext("Moves")]: moves.length,
      [gettext("Par")]: par,
    }),
    linkButton(gettext("Ask the coach"), `/games/${id}/coach`, {
      icon: "hint",
      class: "button primary",
    }),
    h(
      "div",
      { class: "choices" },
      back,
      button(gettext("Play this deal"), () => playOn(id, 0)),
      parButton,
    ),
    boardButton(() => (back.hidden ? gamePath(id, viewer.move) : boardPath(viewer.position))),
    link,
    review.element,
    contest && deal.secret && reportButton(() => [{ game: id, player }]),
  );
  watchGame(linkedMove(moves.length));
  attempt(() => review.job.load(location.hash === "#review"));
  attempt(async () => {
    const line = await parOf(`/games/${id}`);
    if (!line.length) return;
    par.textContent = String(line.length);
    fill(
      parButton,
      button(gettext("Watch par"), () => watchLine(gettext("The par line"), line, 0)),
    );
  });
}

/**
 * Waits for the solver. Empty if it found no win.
 * @param {string} path of a game
 * @returns {Promise<string[]>}
 */
async function parOf(path) {
  for (;;) {
    const { status, moves } = await patiently(() => api.get(`${path}/par`));
    if (moves.length || !["waiting", "running"].includes(status)) return moves;
    await wait(PAR_POLL_MS);
  }
}

/**
 * @param {Playback} par
 * @param {string} date
 */
function showDailyPar(par, date) {
  fill(
    panel,
    h(
      "h1",
      {},
      par.moves.length ? gettext("Par %(par)s", { par: par.moves.length }) : gettext("No par yet"),
    ),
    h("p", { class: "muted" }, `${dayName(date)} · ${suitCount(par.deal.suits)}`),
    h("p", {}, gettext("The shortest win that the solver found. It could see every card.")),
    linkButton(gettext("Back to the daily"), `/daily/${date}/${par.deal.suits}`, { icon: "back" }),
    boardButton(() => boardPath(viewer.position)),
    linkToMove(),
  );
  watch(par, { title: gettext("The par line") });
  viewer.seek(linkedMove(par.moves.length));
}

const explain = (/** @type {Error} */ error) => showProblem(main, error);
const { game, date = "", suits } = main.dataset;
if (game) patiently(() => api.get(`/games/${game}/replay`)).then(showGame, explain);
else api.get(`/daily/${date}/${suits}/par`).then((par) => showDailyPar(par, date), explain);

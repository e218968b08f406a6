/** The page of puzzles. Its address says where they come from, so a reload goes on from there. */

import { isForSomethingElse } from "../game/keyboard.js";
import { ApiError, api } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { SUIT_COUNTS } from "../rules/cards.js";
import { button, linkButton, suitPicker } from "../ui/controls.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { options } from "../ui/options.js";
import { store, stored } from "../ui/storage.js";
import { gettext, woven } from "../ui/words.js";
import { about } from "./about.js";
import { sendUnsent } from "./attempts.js";
import { recordFigures } from "./record.js";
import { Solving } from "./solving.js";
import { fromOwnGames, fromPool, leave, searchGame } from "./sources.js";
import { THEMES } from "./words.js";

/**
 * @typedef {import("./sources.js").Task} Task
 * @typedef {(isWanted: () => boolean) => Promise<Task | string>} Source a text says why it has none
 */

const SUITS = "puzzle-suits";
const main = byId("puzzles");
const query = new URLSearchParams(location.search);
const choice = {
  suits:
    [Number(query.get("suits")), stored(SUITS)].find((suits) => SUIT_COUNTS.includes(suits)) ??
    options.suits,
  theme: Object.keys(THEMES).find((code) => code === query.get("theme")) ?? "",
};
/** The puzzles that this page has been through. */
const passed = new Set();
/** @type {{task: Task, solving: Solving, next: () => unknown} | null} */
let current = null;
/** Counts the loads, so that a slow one gives way to a later one. */
let loads = 0;
let streak = 0;

/** @type {Source} */
const pool = () => fromPool(choice);

/** @type {Source} */
async function ownGames(isWanted) {
  explain(gettext("Looking for missed chances…"));
  const none = gettext("Your latest finished games hold no new puzzle. Play one, and look again.");
  return (await fromOwnGames(passed, isWanted)) ?? none;
}

/** @type {(game: string) => Source} */
const oneGame = (game) => async () => {
  explain(gettext("Looking for missed chances…"));
  const { status, puzzles } = await searchGame(game);
  if (status === "failed") throw new Error(gettext("This game could not be searched."));
  const left = puzzles.filter(({ id }) => !passed.has(id));
  const none = puzzles.length
    ? gettext("That was the last puzzle from this game.")
    : gettext("No missed chance in this game makes a puzzle.");
  return left.find(({ mine }) => !mine) ?? left[0] ?? none;
};

/**
 * In place of the table.
 * @param {string} text
 * @param {...import("../ui/dom.js").Child} ways
 */
function explain(text, ...ways) {
  current?.solving.destroy();
  current = null;
  const row = ways.length > 0 && h("div", { class: "row" }, ...ways);
  const panel = h("div", { class: "panel stack" }, h("p", { role: "status" }, text), row);
  fill(byId("viewer"), h("div", { class: "instead" }, panel));
  fill(byId("about"));
}

/**
 * @param {Source} source
 * @param {() => unknown} [onwards] what Next does, if it does not ask `source` again
 */
async function load(source, onwards) {
  const own = ++loads;
  const isWanted = () => own === loads;
  const anyPuzzle = button(gettext("Other puzzles"), () => choose({ theme: "" }));
  try {
    await sendUnsent();
    const found = await source(isWanted);
    if (!isWanted()) return;
    if (typeof found === "string") explain(found, anyPuzzle);
    else present(found, onwards ?? (() => load(source)));
    showRecord();
  } catch (error) {
    if (!isWanted()) return;
    const again = () => load(source, onwards);
    explain(/** @type {Error} */ (error).message, button(gettext("Try again"), again), anyPuzzle);
    if (error instanceof ApiError && error.code === "not_ready") {
      setTimeout(() => isWanted() && again(), error.retryMs);
    }
  }
}

/**
 * @param {Task} task
 * @param {() => unknown} onwards
 */
function present(task, onwards) {
  const next = () => {
    passed.add(task.id);
    leave(task);
    return onwards();
  };
  /** @param {PuzzleAttempt | null} judged */
  const tried = (judged) => {
    if (judged) task.mine = judged.mine;
    leave(task);
    fill(byId("about"), ...about(task, true, streak));
    return judged && showRecord();
  };
  const isChoosing = byId("choices").contains(document.activeElement);
  current?.solving.destroy();
  current = { task, next, solving: new Solving(byId("viewer"), task, { tried, next }) };
  fill(byId("about"), ...about(task, task.mine !== null, streak));
  if (!isChoosing) current.solving.focus();
}

/** A puzzle can be played without it, so a failure only leaves the last one standing. */
async function showRecord() {
  const player = await currentPlayer().catch(() => null);
  /** @type {PuzzleRecord | null} */
  const record = player && (await api.get("/me/puzzles").catch(() => null));
  if (!player || !record) return;
  const signUp = h("a", { href: "/signup?next=/puzzles" }, gettext("Sign up"));
  // Translators: the place holds the link “Sign up”.
  const offer = woven(gettext("%(sign_up)s to keep your rating and your streak."), {
    sign_up: signUp,
  });
  fill(byId("record"), recordFigures(record), player.guest && h("p", { class: "muted" }, ...offer));
  byId("record").hidden = false;
  if (streak === record.streak) return;
  streak = record.streak;
  if (current?.task.mine) fill(byId("about"), ...about(current.task, true, streak));
}

/** @param {Partial<typeof choice>} changes */
function choose(changes) {
  const { suits, theme } = Object.assign(choice, changes);
  store(SUITS, suits);
  themePicker.value = theme;
  history.replaceState(null, "", `/puzzles?suits=${suits}${theme && `&theme=${theme}`}`);
  setText(byId("heading"), gettext("Puzzles"));
  main.scrollTo(0, 0);
  return load(pool);
}

/** @returns {Promise<unknown>} */
function begin() {
  const { id, date } = main.dataset;
  const game = query.get("game");
  if (id || date) {
    return load(
      () => api.get(`/puzzles/${id || `daily/${date}`}`),
      () => choose({}),
    );
  }
  if (game) return load(oneGame(game));
  return load(query.get("from") === "games" ? ownGames : pool);
}

const themePicker = h(
  "select",
  { onchange: () => choose({ theme: themePicker.value }) },
  h("option", { value: "" }, gettext("Any idea")),
  ...Object.entries(THEMES).map(([value, { name }]) => h("option", { value }, name)),
);
themePicker.value = choice.theme;
fill(
  byId("choices"),
  suitPicker(choice.suits, (suits) => choose({ suits })),
  field(gettext("Practise an idea"), themePicker),
  h(
    "div",
    { class: "row" },
    linkButton(gettext("Daily puzzle"), "/puzzles/daily", { class: "button small" }),
    linkButton(gettext("From my games"), "/puzzles?from=games", { class: "button small" }),
  ),
);
document.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.repeat || isForSomethingElse(event));
  const isN = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "n" : event.code === "KeyN";
  if (isPlain && isN && current?.solving.mayLeave) current.next();
});
addEventListener("online", () => sendUnsent().then(showRecord));
begin();

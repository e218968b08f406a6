/** A position to move about in, forward and back, beside what the server makes of it. */

import { Sandbox } from "../game/sandbox.js";
import { createsOnce } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { isWon } from "../rules/rules.js";
import { button } from "../ui/controls.js";
import { confirmed, copy } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { suitCount } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";
import { Adviser } from "./adviser.js";
import { unknownPlaces, withGuesses } from "./deck.js";
import { chanceIn, findings, refusal } from "./findings.js";
import { Line } from "./line.js";
import { boardPath } from "./links.js";
import { askForCards } from "./naming.js";
import { Palette } from "./palette.js";
import { openAsText } from "./text.js";

/** A position that is left sooner than this is neither asked about nor put in the address. */
const SETTLING_MS = 250;

/**
 * @typedef {object} Ways
 * @property {(position: Position) => void} edit
 * @property {() => void} paste
 * @property {(position: Position, notes: import("./line.js").Notes) => void} settled
 */

export class Board {
  #adviser = new Adviser();
  #asking = new AbortController();
  #timer = 0;
  #wantsHint = false;
  /** @type {Error | null} */
  #failure = null;
  #moves = h("b", { "data-figure": "moves" });
  #chance = h("b", { "data-figure": "chance" });
  #findings = h("section", { class: "stack findings" });
  #palette = new Palette();
  #left = h(
    "section",
    { class: "stack" },
    h("h2", {}, gettext("Cards left")),
    this.#palette.element,
  );
  #correct = button(gettext("Correct what turned up"), () => this.#name(this.#line.shown));
  #line;
  #ways;
  #sandbox;

  /**
   * @param {HTMLElement} main its children are replaced
   * @param {import("./line.js").Notes} notes
   * @param {Ways} ways
   */
  constructor(main, notes, ways) {
    this.#line = new Line(notes);
    this.#ways = ways;
    const viewer = h("div", { id: "viewer" });
    main.className = "stage reviewing";
    fill(main, viewer, this.#panel());
    const title = h(
      "p",
      { class: "status" },
      h("span", { class: "deal-name" }, suitCount(notes.start.suits)),
      h("span", {}, h("small", {}, pgettext("noun", "Move"), " "), this.#moves),
      h("span", {}, h("small", {}, gettext("Chance"), " "), this.#chance),
    );
    this.#sandbox = new Sandbox(viewer, {
      position: notes.start,
      kind: "analysing",
      title,
      below: this.#transport(),
      isOpen: () => !this.#line.unnamed.length,
      changed: () => {
        this.#line.play(this.#sandbox.moves[this.#line.notes.at]);
        this.#show();
      },
      commands: { undo: () => this.#step(-1), redo: () => this.#step(1), hint: () => this.#hint() },
    });
    this.#show();
    this.#sandbox.focus();
  }

  destroy() {
    clearTimeout(this.#timer);
    this.#asking.abort();
    this.#sandbox.destroy();
  }

  get #position() {
    return this.#line.progress.position;
  }

  #panel() {
    const link = () => copy(location.origin + boardPath(this.#position));
    const ways = h(
      "section",
      { class: "choices" },
      button(gettext("Play as practice"), () => this.#practise(), { icon: "play" }),
      button(gettext("Copy link"), link, { icon: "link" }),
      button(gettext("Keep as text"), () => openAsText(this.#position)),
      button(gettext("Edit the position"), () => this.#ways.edit(this.#position)),
      button(gettext("Paste a position"), this.#ways.paste),
    );
    const title = h("h1", {}, gettext("Analysis board"));
    return h(
      "div",
      { class: "review stack" },
      title,
      this.#findings,
      this.#correct,
      this.#left,
      ways,
    );
  }

  #transport() {
    /** @type {(label: string, icon: import("../ui/icons.js").IconName, by: number) => Node} */
    const stepper = (label, icon, by) =>
      button(label, () => this.#step(by), { icon, class: "tool icon-only" });
    return h(
      "div",
      { class: "transport" },
      stepper(gettext("First move"), "first", -Infinity),
      stepper(gettext("Previous move"), "back", -1),
      button(gettext("Hint"), () => this.#hint(), { icon: "hint", class: "tool icon-only lit" }),
      stepper(gettext("Next move"), "forward", +1),
      stepper(gettext("Last move"), "last", Infinity),
    );
  }

  /** @param {number} by */
  #step(by) {
    this.#line.seek(this.#line.notes.at + by);
    this.#show();
  }

  #show() {
    const { progress, notes, unnamed, shown } = this.#line;
    clearTimeout(this.#timer);
    this.#asking.abort();
    this.#wantsHint = false;
    this.#sandbox.show(progress);
    setText(this.#moves, `${notes.at}/${notes.moves.length}`);
    if (unnamed.length) {
      // Not at once, or the end of the tap that made the move would land on the question.
      this.#timer = window.setTimeout(() => this.#name(unnamed), SETTLING_MS);
      return;
    }
    this.#correct.hidden = !shown.length;
    this.#left.hidden = !unknownPlaces(progress.position).length;
    this.#palette.show(progress.position);
    this.#showFindings();
    this.#timer = window.setTimeout(() => {
      this.#ways.settled(progress.position, notes);
      this.#ask();
    }, SETTLING_MS);
  }

  /** @param {import("./deck.js").Place[]} places a move whose cards stay unknown is taken back */
  async #name(places) {
    const line = this.#line;
    const start = await askForCards(line.notes.start, places);
    if (start) line.learn(start);
    else if (line.unnamed.length) {
      line.seek(line.notes.at - 1);
      line.goOnWith([]);
    }
    this.#show();
  }

  async #ask() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    /** @param {Error | null} failure */
    const show = (failure) => {
      this.#failure = failure;
      this.#showFindings();
      if (this.#wantsHint) this.#hint();
    };
    if (isWon(this.#position)) return;
    await this.#adviser
      .ask(this.#position, signal, () => show(null))
      .catch((error) => signal.aborted || show(error));
  }

  #showFindings() {
    const position = this.#position;
    const answer = isWon(position) ? { chance: 1 } : this.#adviser.about(position);
    const failure = answer.status === "done" ? null : this.#failure;
    const hadFocus = this.#findings.contains(document.activeElement);
    setText(this.#chance, chanceIn(answer));
    if (isWon(position)) fill(this.#findings, h("p", { class: "reason" }, gettext("You won!")));
    else if (failure) fill(this.#findings, ...refusal(failure, () => this.#ask()));
    else
      fill(
        this.#findings,
        ...findings(answer, unknownPlaces(position).length, (line) => this.#follow(line)),
      );
    if (hadFocus) this.#sandbox.focus();
  }

  /** One that has not come yet is shown when it does. */
  #hint() {
    if (isWon(this.#position)) return;
    const { hint } = this.#adviser.about(this.#position);
    this.#wantsHint = !hint && !this.#failure;
    if (hint?.moves.length) this.#sandbox.point(hint.moves, hint.reason);
    else toast(hint?.reason ?? this.#failure?.message ?? gettext("Searching…"));
  }

  /** @param {string[]} moves */
  #follow(moves) {
    this.#line.goOnWith(moves);
    this.#show();
    this.#sandbox.point(moves);
    this.#sandbox.element.scrollIntoView({ block: "nearest" });
  }

  async #practise() {
    const position = this.#position;
    if (isWon(position)) return toast(gettext("The game is over."));
    const warning = gettext(
      "A game needs every card, so the unknown ones will be filled in at random from the cards left.",
    );
    const isAgreed =
      !unknownPlaces(position).length ||
      (await confirmed(gettext("Play as practice"), warning, gettext("Play")));
    if (!isAgreed) return;
    await ensurePlayer();
    const game = await createsOnce("/games")({ position: withGuesses(position) });
    location.assign(`/?game=${game.id}`);
  }
}

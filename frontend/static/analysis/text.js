/** A position as text, in and out. The server reads it, exactly as the `spider` command does. */

import { api } from "../net/api.js";
import { SUIT_COUNTS } from "../rules/cards.js";
import { button } from "../ui/controls.js";
import { copy, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { suitCount } from "../ui/format.js";
import { field } from "../ui/forms.js";
import { gettext } from "../ui/words.js";

const EXAMPLE = "??x5 8♣\n??x3 Jc 10c 9h\n-\n…\nstock: 3 deals";

/**
 * What a text may leave open, by the field that settles it.
 * @type {Record<string, {question: string, answers: Record<string, string>}>}
 */
const DOUBTS = {
  suits: {
    question: gettext("Suits"),
    answers: Object.fromEntries(SUIT_COUNTS.map((count) => [count, suitCount(count)])),
  },
  lines: {
    question: gettext("How are the cards listed?"),
    answers: {
      columns: gettext("Column by column"),
      rows: gettext("Row by row, across the table"),
      "flush-rows": gettext("Row by row, with no gap before a card"),
    },
  },
  face_down: {
    question: gettext("Which cards are face down in a column that has no mark?"),
    answers: {
      none: gettext("None of them"),
      "lower-case": gettext("Those in lower case"),
      "all-but-top": gettext("All but the top card"),
    },
  },
  stock_order: {
    question: gettext("Which card of the stock is dealt first?"),
    answers: {
      front: gettext("The first one listed"),
      end: gettext("The last one listed"),
      "end-by-tens": gettext("The last ten, from left to right"),
    },
  },
};
const UNREACHABLE = gettext(
  "No game reaches this table. Check how its cards line up, or load it as it is.",
);

/** @type {(text: string, choices?: object) => Promise<Reading>} */
const read = (text, choices = {}) => api.post("/analysis/readings", { text, ...choices });

/** @param {Record<string, unknown>} attributes */
const textArea = (attributes, text = "") =>
  h("textarea", { class: "typed", rows: 12, dir: "ltr", wrap: "off", ...attributes }, text);

/**
 * The command's name for it is shown, because the reader's messages use that.
 * @param {string} name
 */
function choice(name) {
  const { question, answers } = DOUBTS[name];
  const options = [["", gettext("As the text shows")], ...Object.entries(answers)].map(
    ([value, label]) => h("option", { value }, label),
  );
  const flag = h("small", {}, h("code", { dir: "ltr" }, `--${name.replace("_", "-")}`));
  return field(question, flag, h("select", { name }, ...options));
}

/**
 * @param {(position: Position) => void} onRead
 * @param {string} [given] text to read at once
 */
export function openPaste(onRead, given = "") {
  const area = textArea({ required: true, spellcheck: "false", placeholder: EXAMPLE }, given);
  const said = h("div", { class: "stack", role: "alert" });
  const choices = h("div", { class: "stack" }, ...Object.keys(DOUBTS).map(choice));
  const selects = [...choices.querySelectorAll("select")];
  /** @type {HTMLSelectElement[]} those that were set by answering a question about this text */
  const answered = [];
  area.addEventListener("input", () => {
    for (const select of answered.splice(0)) select.value = "";
    fill(said);
  });

  /** @param {Question} question */
  function ask({ field: name, answers }) {
    const select = selects[Object.keys(DOUBTS).indexOf(name)];
    const buttons = answers.map((answer) =>
      button(DOUBTS[name].answers[answer], () => {
        select.value = answer;
        answered.push(select);
        return send();
      }),
    );
    const question = answers.length > 1 ? DOUBTS[name].question : UNREACHABLE;
    fill(said, h("p", { class: "reason" }, question), ...buttons);
    buttons[0].focus();
    said.scrollIntoView({ block: "nearest" });
  }

  async function send() {
    const text = area.value;
    const chosen = selects
      .filter(({ value }) => value)
      .map(({ name, value }) => [name, Number(value) || value]);
    try {
      const { position, question } = await read(text, Object.fromEntries(chosen));
      if (!dialog.open || text !== area.value) return;
      if (question) ask(question);
      if (!position) return;
      dialog.close();
      onRead(position);
    } catch (error) {
      fill(said, h("p", { class: "error" }, /** @type {Error} */ (error).message));
      said.scrollIntoView({ block: "nearest" });
    }
  }

  const about = gettext(
    "Write one line for each column, the buried card first, with ?? for a card that you cannot see, and then the stock. Rows as on the screen, a list of 104 cards and JSON are read too.",
  );
  const dialog = openDialog(
    gettext("Paste a position"),
    field(gettext("The position as text"), h("small", {}, about), area),
    said,
    button(gettext("Read it"), () => area.reportValidity() && send(), { class: "button primary" }),
    h("details", {}, h("summary", {}, gettext("How to read the text")), choices),
  );
  area.focus();
  if (given) send();
}

/**
 * Text from a link. It is shown only if it cannot be read as it stands.
 * @type {(onRead: (position: Position) => void, text: string) => Promise<boolean>}
 */
export async function readLinked(onRead, text) {
  const position = (await read(text).catch(() => null))?.position;
  if (position) onRead(position);
  else openPaste(onRead, text);
  return Boolean(position);
}

/** @param {Position} position */
export async function openAsText(position) {
  const text = `${(await read(JSON.stringify(position))).text}\n`;
  const href = `data:text/plain,${encodeURIComponent(text)}`;
  openDialog(
    gettext("Keep as text"),
    field(gettext("The position as text"), textArea({ readonly: true }, text)),
    h(
      "div",
      { class: "choices" },
      button(gettext("Copy"), () => copy(text), { class: "button primary" }),
      h("a", { class: "button", href, download: "position.txt" }, gettext("Save as a file")),
    ),
  );
}

/** The list of lessons, or the one that the address names. */

import { linkButton } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { gettext } from "../ui/words.js";
import { LessonTable } from "./lesson-table.js";
import { LESSONS } from "./lessons.js";
import { easyGameLink, lessonPath } from "./links.js";
import { isDone, onDone } from "./record.js";

const PRIMARY = { class: "button primary" };

/** @param {import("./lessons.js").BeginnersLesson} lesson */
const entry = (lesson) =>
  h(
    "li",
    {},
    h(
      "a",
      { class: "row apart", href: lessonPath(lesson) },
      h("span", {}, lesson.title),
      isDone(lesson) && h("span", { class: "badge good" }, gettext("Done")),
    ),
  );

function showList() {
  const done = LESSONS.filter(isDone).length;
  const next = LESSONS.find((lesson) => !isDone(lesson));
  const label = done ? gettext("Next lesson") : gettext("Start");
  const count = gettext("Lessons done: %(done)s of %(lessons)s", { done, lessons: LESSONS.length });
  fill(byId("lessons"), ...LESSONS.map(entry));
  fill(
    byId("way-on"),
    next ? linkButton(label, lessonPath(next), PRIMARY) : easyGameLink(PRIMARY),
    h("span", { class: "muted" }, count),
  );
}

const page = byId("learn");
const name = new URLSearchParams(location.search).get("lesson");
const named = LESSONS.find((lesson) => lesson.name === name);
page.hidden = false;
if (named) {
  page.className = "stage";
  document.title = `${named.title} · ${document.title}`;
  new LessonTable(page, named);
} else {
  byId("no-such-lesson").hidden = name === null;
  showList();
  onDone(showList);
}

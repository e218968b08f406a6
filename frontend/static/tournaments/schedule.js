/** The fields that say when a tournament starts, on the clocks of its own time zone. */

import { h, setText } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { field } from "../ui/forms.js";
import { gettext, pgettext } from "../ui/words.js";
import { instantOf, ownZone, wallTime, ZONES } from "./zones.js";

/** @typedef {Pick<Tournament, "starts_at" | "weekly" | "time_zone" | "moved_from">} When */

/** @type {When} */
export const UNSCHEDULED = { starts_at: null, weekly: false, time_zone: "", moved_from: null };

export class ScheduleFields {
  #yours = h("small", { role: "status" });
  #which = h(
    "select",
    { name: "weeks" },
    h("option", { value: "once" }, gettext("This week only")),
    h("option", { value: "all" }, gettext("This week and all later weeks")),
  );
  #choice = field(pgettext("which weeks get the new time", "Move"), this.#which);
  #start;
  #zone;
  #weekly;
  #saved;

  /** @param {When} saved */
  constructor(saved) {
    const { starts_at, weekly } = saved;
    const zone = starts_at ? saved.time_zone : ownZone();
    const value = starts_at && wallTime(starts_at, zone);
    const zones = [...new Set([...ZONES, zone])].map((each) =>
      h("option", { value: each, selected: each === zone }, each.replaceAll("_", " ")),
    );
    this.#saved = saved;
    this.#start = h("input", { name: "start", type: "datetime-local", value });
    this.#zone = h("select", { name: "zone", dir: "ltr" }, ...zones);
    this.#weekly = h("input", { type: "checkbox", role: "switch", checked: weekly });
    this.element = h(
      "div",
      { class: "stack", oninput: () => this.#explain() },
      field(pgettext("noun", "Start"), this.#start, this.#yours),
      field(gettext("Time zone"), this.#zone),
      h("label", { class: "setting" }, gettext("Repeat every week"), this.#weekly),
      this.#choice,
    );
    this.#explain();
  }

  /** For the API. */
  get body() {
    const once = this.#keepsSeries && this.#which.value === "once";
    const [weekly, time_zone] = [this.#weekly.checked, this.#zone.value];
    return { starts_at: this.#instant, weekly, time_zone, once };
  }

  /** A start that was not touched stays the same moment, to the second. */
  get #instant() {
    const [{ starts_at }, wall, zone] = [this.#saved, this.#start.value, this.#zone.value];
    if (starts_at && wallTime(starts_at, zone) === wall) return starts_at;
    return wall ? instantOf(wall, zone) : null;
  }

  get #keepsSeries() {
    const { weekly, time_zone } = this.#saved;
    return weekly && this.#weekly.checked && this.#zone.value === time_zone;
  }

  #explain() {
    const [{ starts_at, moved_from }, instant] = [this.#saved, this.#instant];
    this.#choice.hidden = !(this.#keepsSeries && (instant !== starts_at || moved_from));
    const yours =
      instant && gettext("On your clock: %(date_and_time)s.", { date_and_time: moment(instant) });
    setText(this.#yours, yours ?? gettext("Leave it empty to start by hand."));
  }
}

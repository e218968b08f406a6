/** The fields that say when a tournament starts. Times are in the device's own zone. */

import { h } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { gettext, pgettext } from "../ui/words.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

/** @param {string} instant */
function localInput(instant) {
  const moment = new Date(instant);
  const shifted = new Date(moment.getTime() - 60_000 * moment.getTimezoneOffset());
  return shifted.toISOString().slice(0, "2031-03-10T19:00".length);
}

/** @param {Pick<Tournament, "starts_at" | "weekly">} schedule */
export const scheduleFields = ({ starts_at, weekly }) => [
  field(
    pgettext("noun", "Start"),
    h("input", {
      name: "start",
      type: "datetime-local",
      value: starts_at && localInput(starts_at),
    }),
    h(
      "small",
      {},
      gettext("In %(time_zone)s time. Leave it empty to start by hand.", { time_zone: timeZone }),
    ),
  ),
  h(
    "label",
    { class: "setting" },
    gettext("Repeat every week"),
    h("input", { name: "weekly", type: "checkbox", role: "switch", checked: weekly }),
  ),
];

/** @param {Record<string, string>} fields */
export const scheduleOf = ({ start, weekly }) => ({
  starts_at: start ? new Date(start).toISOString() : null,
  weekly: Boolean(weekly),
  time_zone: timeZone,
});

/** The form that makes a tournament. */

import { api, createsOnce, patiently } from "../net/api.js";
import { segmented, suitPicker } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { onSubmit } from "../ui/forms.js";
import { options } from "../ui/options.js";
import { attempt } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";
import { scheduleFields, scheduleOf } from "./schedule.js";

/** @type {[Tournament["mode"], string][]} */
const MODES = [
  ["race", pgettext("all play at once", "Live")],
  ["async", gettext("Over days")],
];

const query = new URLSearchParams(location.search);
const create = createsOnce("/tournaments");
const chosen = { mode: MODES[0][0], suits: options.suits };

/** @param {Tournament["mode"]} mode */
function chooseMode(mode) {
  chosen.mode = mode;
  for (const part of byId("terms").querySelectorAll("[data-mode]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-mode") !== mode);
  }
}

async function offerClubs() {
  /** @type {MyClubs} */
  const { entries } = await patiently(() => api.get("/me/clubs"));
  const option = (/** @type {ClubBrief} */ { id, name }) =>
    h(
      "option",
      { value: id, selected: id === query.get("club") },
      gettext("Members of %(club)s", { club: name }),
    );
  byId("audience").append(...entries.map(option));
}

/** @param {Record<string, string>} fields */
async function send(fields) {
  const { name, rounds, audience, undo, bots } = fields;
  const timing =
    chosen.mode === "race"
      ? { time_limit: Number(fields.race_limit), break: Number(fields.break) }
      : { time_limit: Number(fields.async_limit) || null, window: Number(fields.window) };
  const { id } = await create({
    ...chosen,
    ...timing,
    ...scheduleOf(fields),
    name,
    rounds: Number(rounds),
    undo: Boolean(undo),
    league: bots ? "bots" : "people",
    listed: audience === "listed",
    club: ["link", "listed"].includes(audience) ? null : audience,
  });
  location.assign(`/tournaments/${id}`);
}

for (const option of byId("terms").querySelectorAll("option:empty")) {
  option.textContent = duration(Number(option.getAttribute("value")));
}
fill(byId("mode"), segmented(gettext("When"), MODES, chosen.mode, chooseMode));
fill(
  byId("suits"),
  suitPicker(chosen.suits, (suits) => Object.assign(chosen, { suits })),
);
fill(byId("schedule"), ...scheduleFields({ starts_at: null, weekly: false }));
// Only then, or a club's tournament could be sent before its club had been chosen.
attempt(() => offerClubs().then(() => onSubmit("terms", send)));

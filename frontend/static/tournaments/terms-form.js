/** The form that makes a tournament, or corrects its terms until it starts. */

import { api, createsOnce, patiently } from "../net/api.js";
import { segmented, suitPicker } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { onSubmit } from "../ui/forms.js";
import { options } from "../ui/options.js";
import { attempt } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";
import { ScheduleFields, UNSCHEDULED } from "./schedule.js";

/** @type {[Tournament["mode"], string][]} */
const MODES = [
  ["race", pgettext("all play at once", "Live")],
  ["async", gettext("Over days")],
];

const form = /** @type {HTMLFormElement} */ (byId("terms"));
const chosen = { mode: MODES[0][0], suits: options.suits };

/** @param {Tournament["mode"]} mode */
function chooseMode(mode) {
  chosen.mode = mode;
  for (const part of form.querySelectorAll("[data-mode]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-mode") !== mode);
  }
}

/** @param {(fields: Record<string, string>) => Promise<Tournament>} send */
function open(send) {
  for (const option of form.querySelectorAll("option:empty")) {
    option.textContent = duration(Number(option.getAttribute("value")));
  }
  fill(byId("mode"), segmented(gettext("When"), MODES, chosen.mode, chooseMode));
  fill(
    byId("suits"),
    suitPicker(chosen.suits, (suits) => Object.assign(chosen, { suits })),
  );
  chooseMode(chosen.mode);
  onSubmit("terms", async (fields) => location.assign(`/tournaments/${(await send(fields)).id}`));
}

/** @param {Record<string, string>} fields */
function termsIn(fields) {
  const { name, rounds, audience, undo } = fields;
  const timing =
    chosen.mode === "race"
      ? { time_limit: Number(fields.race_limit), break: Number(fields.break) }
      : { time_limit: Number(fields.async_limit) || null, window: Number(fields.window) };
  const listed = audience === "listed";
  return { ...chosen, ...timing, name, rounds: Number(rounds), undo: Boolean(undo), listed };
}

/** @param {ClubLink} club */
const clubOption = ({ id, name }, selected = true) =>
  h("option", { value: id, selected }, gettext("Members of %(club)s", { club: name }));

async function offerNew() {
  const schedule = new ScheduleFields(UNSCHEDULED);
  const create = createsOnce("/tournaments");
  const wanted = new URLSearchParams(location.search).get("club");
  fill(byId("schedule"), schedule.element);
  /** @type {MyClubs} */
  const { entries } = await patiently(() => api.get("/me/clubs"));
  byId("audience").append(...entries.map((club) => clubOption(club, club.id === wanted)));
  open((fields) =>
    create({
      ...termsIn(fields),
      ...schedule.body,
      league: fields.bots ? "bots" : "people",
      club: ["link", "listed"].includes(fields.audience) ? null : fields.audience,
    }),
  );
}

/** @param {string} path */
async function offerCorrection(path) {
  /** @type {Tournament} */
  const saved = await patiently(() => api.get(`${path}?detail=brief`));
  const { name, mode, suits, round_count, time_limit, window, undo, listed, club } = saved;
  const timing =
    mode === "race"
      ? { race_limit: time_limit, break: saved.break }
      : { async_limit: time_limit ?? "", window };
  const values = { name, rounds: round_count, audience: listed ? "listed" : "link", ...timing };
  for (const [key, value] of Object.entries(values)) {
    const control = /** @type {HTMLInputElement | HTMLSelectElement} */ (
      form.elements.namedItem(key)
    );
    control.value = String(value);
    // A program may have chosen a time that the list lacks.
    if (control.value !== String(value)) control.append(h("option", { value, selected: true }));
  }
  /** @type {HTMLInputElement} */ (form.elements.namedItem("undo")).checked = undo;
  if (club) fill(byId("audience"), clubOption(club));
  Object.assign(chosen, { mode, suits });
  open((fields) => api.patch(`${path}?detail=brief`, termsIn(fields)));
}

const { id } = form.dataset;
attempt(() => (id ? offerCorrection(`/tournaments/${id}`) : offerNew()));

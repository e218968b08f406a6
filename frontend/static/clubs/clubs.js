/** The player's clubs, and the form that makes one. */

import { api, createsOnce, patiently } from "../net/api.js";
import { byId, fill, h } from "../ui/dom.js";
import { onSubmit } from "../ui/forms.js";
import { attempt } from "../ui/toast.js";
import { gettext, ngettext } from "../ui/words.js";

const NONE = gettext("You are in no club yet. Make one, or ask a member of one for its link.");
const create = createsOnce("/clubs");

/** @param {ClubBrief} club */
const line = ({ id, name, member_count }) =>
  h(
    "li",
    {},
    h("a", { class: "name", href: `/clubs/${id}`, dir: "auto" }, name),
    h("span", { class: "muted" }, ngettext("%(count)s member", "%(count)s members", member_count)),
  );

onSubmit("found", async ({ name }) => location.assign(`/clubs/${(await create({ name })).id}`));

attempt(async () => {
  /** @type {MyClubs} */
  const { entries } = await patiently(() => api.get("/me/clubs"));
  const list = h("ul", { class: "listing" }, ...entries.map(line));
  fill(byId("mine"), entries.length ? list : h("p", { class: "empty" }, NONE));
});

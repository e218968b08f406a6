/** Password, API tokens, the export and deleting the account. A guest has only the last two. */

import { api } from "../net/api.js";
import { savesWhole } from "../net/download.js";
import { changePlayer } from "../net/session.js";
import { forgetAttemptsOf } from "../puzzles/attempts.js";
import { removeAllOf } from "../saves/saves.js";
import { button } from "../ui/controls.js";
import { confirmed, copy } from "../ui/dialog.js";
import { byId, fill, h } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { onSubmit } from "../ui/forms.js";
import { dataTable, showPages } from "../ui/lists.js";
import { attempt, toast } from "../ui/toast.js";
import { gettext, pgettext } from "../ui/words.js";
import "./peace.js";

/** @typedef {{id: string, name: string, created_at: string}} Token */

/** @type {import("../ui/lists.js").Column<Token>[]} */
const TOKEN_COLUMNS = [
  {
    title: gettext("Name"),
    cell: (token) => h("bdi", {}, token.name || gettext("Unnamed")),
    class: "name",
  },
  { title: pgettext("when a token was made", "Made"), cell: (token) => moment(token.created_at) },
  {
    title: gettext("Revoke"),
    untitled: true,
    cell: (token) =>
      button(gettext("Revoke"), () => revoke(token), { class: "button small danger" }),
    class: "number",
  },
];

const listTokens = () =>
  showPages(
    byId("tokens"),
    "/me/tokens",
    (rows) => dataTable(TOKEN_COLUMNS, rows),
    gettext("No tokens yet."),
  );

/** @param {Token} token */
async function revoke({ id }) {
  const text = gettext("Programs that use it will be refused from now on.");
  if (!(await confirmed(gettext("Revoke this token?"), text, gettext("Revoke")))) return;
  await api.delete(`/me/tokens/${id}`);
  if (byId("secret").dataset.of === id) fill(byId("secret"));
  await listTokens();
}

if (document.getElementById("tokens")) {
  attempt(listTokens);
  onSubmit("new-token", async (fields) => {
    const { id, token } = await api.post("/me/tokens", fields);
    byId("secret").dataset.of = id;
    fill(
      byId("secret"),
      h("p", {}, gettext("Copy the token now. It will not be shown again.")),
      h("code", { dir: "ltr" }, token),
      button(gettext("Copy"), () => copy(token), { class: "button small" }),
    );
    await listTokens();
  });
  onSubmit("password", async (fields) => {
    await api.post("/me/password", fields);
    if (!("password" in fields)) return location.reload(); // every form now asks for it
    toast(gettext("Password changed. Other browsers have been logged out."));
  });
}

savesWhole(byId("export"), "json", (fault) => fill(byId("export-fault"), fault || null));

onSubmit("farewell", async (fields) => {
  const text = gettext("Your games, records and results go with it. This cannot be undone.");
  if (!(await confirmed(gettext("Delete your account?"), text, gettext("Delete for good")))) return;
  await api.delete("/me", fields);
  const player = document.body.dataset.player ?? "";
  removeAllOf(player);
  forgetAttemptsOf(player);
  changePlayer("/login?deleted", null);
});

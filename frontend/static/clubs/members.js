/** A club's members, and what an owner or a member can do to the club. */

import { badge, nameOf, refill } from "../contests/widgets.js";
import { api } from "../net/api.js";
import { button } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { byId, h } from "../ui/dom.js";
import { askInDialog, field } from "../ui/forms.js";

const SMALL = { class: "button small" };
const DANGER = { class: "button small danger" };
const MAX_NAME = 60;

/**
 * @param {Club} club
 * @param {Player} me
 * @param {(club: Club) => void} onChange
 */
export function showMembers({ id, name, members }, me, onChange) {
  const path = `/clubs/${id}`;
  const owns = members.some(({ owner, player_id }) => owner && player_id === me.id);
  /** @type {(action: string, body?: object) => Promise<void>} */
  const post = (action, body) => api.post(`${path}/${action}`, body).then(onChange);
  const getOut = () => location.assign("/clubs");

  /** @param {Member} member */
  function manage({ player, player_id, owner }) {
    /** @type {(action: string, body: object) => () => Promise<void>} */
    const act = (action, body) => () => post(action, body).then(() => dialog.close());
    const other = player_id !== me.id;
    const dialog = openDialog(
      player,
      h(
        "p",
        {},
        "An owner can do all that you can. Someone who is removed cannot come back with the present link.",
      ),
      button(
        owner ? "Take ownership away" : "Make an owner",
        act("owners", { player, owner: !owner }),
      ),
      other &&
        button("Remove from the club", act("remove", { player }), { class: "button danger" }),
    );
  }

  function rename() {
    const input = h("input", { name: "name", value: name, maxlength: MAX_NAME, required: true });
    askInDialog("Rename the club", [field("Name", input)], "Rename", (body) =>
      post("rename", body),
    );
  }

  async function renew() {
    const text = "The present link and QR code stop working. Members stay members.";
    if (await confirmed("Renew the link?", text, "Renew")) await post("renew");
  }

  async function destroy() {
    const text = "Its seasons and tournaments go with it, for everyone. This cannot be undone.";
    if (await confirmed(`Delete ${name}?`, text, "Delete")) await api.delete(path).then(getOut);
  }

  async function leave() {
    const text =
      members.length > 1
        ? "You leave this month’s season and the club’s tournaments. Finished seasons stay as they are."
        : "You are its last member, so the club will be deleted.";
    if (await confirmed(`Leave ${name}?`, text, "Leave"))
      await api.post(`${path}/leave`).then(getOut);
  }

  /** @param {Member} member */
  function line(member) {
    const control = owns && button("Manage", () => manage(member), SMALL);
    if (control) control.ariaLabel = `Manage ${member.player}`;
    return h(
      "li",
      {},
      nameOf(member),
      h("span", { class: "row" }, member.owner && badge("Owner"), control),
    );
  }

  refill(byId("members"), [members, name], () => members.map(line));
  refill(byId("controls"), [owns, name, members.length], () => [
    owns && button("Rename", rename, SMALL),
    owns && button("Renew the link", renew, SMALL),
    button("Leave", leave, SMALL),
    owns && button("Delete the club", destroy, DANGER),
  ]);
}

/** A club's members, and what an owner or a member can do to the club. */

import { badge, nameOf, refill } from "../contests/widgets.js";
import { api } from "../net/api.js";
import { button } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { byId, h } from "../ui/dom.js";
import { askInDialog, field } from "../ui/forms.js";
import { gettext, isolated, pgettext } from "../ui/words.js";

const SMALL = { class: "button small" };
const DANGER = { class: "button small danger" };
const MAX_NAME = 60;

/**
 * @param {Club} club
 * @param {Player} me
 * @param {(club: Club) => void} onChange
 */
export function showMembers({ id, name, members, removed }, me, onChange) {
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
      isolated(player),
      h(
        "p",
        {},
        gettext(
          "An owner can do all that you can. Someone who is removed cannot come back until an owner readmits them.",
        ),
      ),
      button(
        owner ? gettext("Take ownership away") : gettext("Make an owner"),
        act("owners", { player, owner: !owner }),
      ),
      other &&
        button(gettext("Remove from the club"), act("remove", { player }), {
          class: "button danger",
        }),
    );
  }

  function rename() {
    const input = h("input", {
      name: "name",
      value: name,
      maxlength: MAX_NAME,
      required: true,
      dir: "auto",
    });
    askInDialog(
      gettext("Rename the club"),
      [field(gettext("Name"), input)],
      gettext("Rename"),
      (body) => post("rename", body),
    );
  }

  async function renew() {
    const text = gettext("The present link and QR code stop working. Members stay members.");
    if (await confirmed(gettext("Renew the link?"), text, gettext("Renew"))) await post("renew");
  }

  async function destroy() {
    const text = gettext(
      "Its seasons and tournaments go with it, for everyone. This cannot be undone.",
    );
    if (await confirmed(gettext("Delete %(club)s?", { club: name }), text, gettext("Delete")))
      await api.delete(path).then(getOut);
  }

  async function leave() {
    const text =
      members.length > 1
        ? gettext(
            "You leave this month’s season and the club’s tournaments. Finished seasons stay as they are.",
          )
        : gettext("You are its last member, so the club will be deleted.");
    if (await confirmed(gettext("Leave %(club)s?", { club: name }), text, gettext("Leave")))
      await api.post(`${path}/leave`).then(getOut);
  }

  /** @param {Member} member */
  function line(member) {
    const control = owns && button(gettext("Manage"), () => manage(member), SMALL);
    if (control) control.ariaLabel = gettext("Manage %(player)s", { player: member.player });
    return h(
      "li",
      {},
      nameOf(member),
      h("span", { class: "row" }, member.owner && badge(gettext("Owner")), control),
    );
  }

  /** @param {Removed} former */
  function removedLine({ player }) {
    const control = button(gettext("Readmit"), () => post("readmit", { player }), SMALL);
    control.ariaLabel = gettext("Readmit %(player)s", { player });
    const state = badge(pgettext("a former member", "Removed"));
    return h("li", {}, nameOf({ player }), h("span", { class: "row" }, state, control));
  }

  refill(byId("members"), [members, removed, name], () => [
    ...members.map(line),
    ...removed.map(removedLine),
  ]);
  refill(byId("controls"), [owns, name, members.length], () => [
    owns && button(gettext("Rename"), rename, SMALL),
    owns && button(gettext("Renew the link"), renew, SMALL),
    button(gettext("Leave"), leave, SMALL),
    owns && button(gettext("Delete the club"), destroy, DANGER),
  ]);
}

/** The account's name, recovery code, email address and providers. */

import { api } from "../net/api.js";
import { changePlayer } from "../net/session.js";
import { button } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { askInDialog, field } from "../ui/forms.js";
import { attempt } from "../ui/toast.js";
import { gettext } from "../ui/words.js";
import { recoveryCode } from "./recovery-code.js";

/**
 * @typedef {{id: string, name: string, linked: boolean}} Provider
 * @typedef {object} Access
 * @property {boolean} has_password
 * @property {string | null} recovery_code_made_at
 * @property {string | null} email
 * @property {string | null} pending_email
 * @property {Provider[]} providers
 * @property {string | null} next_rename_at
 * @typedef {import("../ui/dom.js").Child} Child
 */

const root = byId("access");
/** The recovery code that was made on this page, if any. */
let newCode = "";

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
const panel = (title, ...content) =>
  h("section", { class: "panel stack" }, h("h2", {}, title), ...content);
/** @type {(text: string) => HTMLElement} */
const note = (text) => h("p", { class: "muted" }, text);
/** @type {(...buttons: Child[]) => HTMLElement} */
const row = (...buttons) => h("div", { class: "row" }, ...buttons);

/**
 * A button whose dialog asks for the password too, if the account has one.
 * @param {Access} access
 * @param {string} label
 * @param {(fields: Record<string, string>) => Promise<unknown>} send
 * @param {() => Child[]} [content]
 */
function guarded(access, label, send, content = () => []) {
  const password = () =>
    h("input", {
      name: "password",
      type: "password",
      autocomplete: "current-password",
      required: true,
    });
  return button(label, () =>
    askInDialog(
      label,
      [...content(), access.has_password && field(gettext("Your password"), password())],
      label,
      send,
    ),
  );
}

/** @param {object} body */
async function goToProvider(body) {
  location.assign((await api.post("/sign-ins", { ...body, next: "/account" })).url);
}

/** @param {Access} access */
function namePanel(access) {
  const input = () =>
    h("input", {
      name: "username",
      dir: "auto",
      autocomplete: "off",
      autocapitalize: "none",
      required: true,
    });
  return panel(
    gettext("Username"),
    note(
      gettext(
        "Your games and ratings stay with you under a new name. You can change it once in 30 days.",
      ),
    ),
    access.next_rename_at
      ? h("p", {}, gettext("Next change: %(time)s", { time: moment(access.next_rename_at) }))
      : row(
          guarded(
            access,
            gettext("Change name"),
            async (fields) => changePlayer("/account", await api.post("/me/name", fields)),
            () => [field(gettext("New name"), input())],
          ),
        ),
  );
}

/** @param {Access} access */
function codePanel(access) {
  const made = access.recovery_code_made_at;
  const state = made
    ? gettext("You have a recovery code. Making a new one cancels it.")
    : gettext(
        "You have no recovery code. With one, you can get back in if you forget your password.",
      );
  return panel(
    gettext("Recovery code"),
    ...(newCode ? recoveryCode(newCode) : [note(state)]),
    row(
      guarded(access, gettext("Make a recovery code"), async (fields) => {
        newCode = (await api.post("/me/recovery-code", fields)).recovery_code;
        draw({ ...access, recovery_code_made_at: new Date().toISOString() });
      }),
    ),
  );
}

/** @param {Access} access */
function emailPanel(access) {
  const { email, pending_email: pending } = access;
  const sends = "sendsEmail" in root.dataset;
  if (!(sends || email || pending)) return false;
  const input = () =>
    h("input", { name: "email", type: "email", dir: "ltr", value: pending ?? "", required: true });
  return panel(
    gettext("Email address"),
    note(
      gettext(
        "It is used only to send you a link if you forget your password. Other players never see it.",
      ),
    ),
    email && h("p", { class: "secret" }, gettext("Confirmed: %(address)s", { address: email })),
    pending &&
      h(
        "p",
        { class: "secret" },
        gettext("Open the link that was sent to %(address)s to confirm it.", { address: pending }),
      ),
    row(
      sends &&
        guarded(
          access,
          email || pending ? gettext("Change address") : gettext("Add address"),
          (fields) => api.post("/me/email", fields).then(load),
          () => [field(gettext("Email address"), input())],
        ),
      (email || pending) &&
        guarded(access, gettext("Remove address"), (fields) =>
          api.delete("/me/email", fields).then(load),
        ),
    ),
  );
}

/**
 * @param {Access} access
 * @param {Provider} offered
 */
function providerRow(access, { id, name: provider, linked }) {
  if (!linked)
    return row(
      guarded(access, gettext("Link %(provider)s", { provider }), (fields) =>
        goToProvider({ ...fields, provider: id, link: true }),
      ),
    );
  return row(
    !access.has_password &&
      button(gettext("Sign in again with %(provider)s", { provider }), () =>
        goToProvider({ provider: id }),
      ),
    guarded(access, gettext("Unlink %(provider)s", { provider }), (fields) =>
      api.delete("/me/sign-ins", { ...fields, provider: id }).then(load),
    ),
  );
}

/** @param {Access} access */
function providersPanel(access) {
  if (!access.providers.length) return false;
  const text = access.has_password
    ? gettext("A linked service logs you in without your password.")
    : gettext(
        "This account has no password, so you can change or delete it only within ten minutes of signing in.",
      );
  return panel(
    gettext("Other ways to log in"),
    note(text),
    ...access.providers.map((each) => providerRow(access, each)),
  );
}

/** @param {Access} access */
function draw(access) {
  fill(root, providersPanel(access), namePanel(access), codePanel(access), emailPanel(access));
}

async function load() {
  draw(await api.get("/me/access"));
}

attempt(load);

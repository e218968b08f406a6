/** The ways in: signing up, logging in, a provider, and choosing a new password. */

import { api, untilTaken } from "../net/api.js";
import { inOneTab } from "../net/one-tab.js";
import { changePlayer, currentPlayer, lastPlayer } from "../net/session.js";
import { outbox } from "../saves/outbox.js";
import { button } from "../ui/controls.js";
import { byId, h, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/forms.js";
import { gettext } from "../ui/words.js";
import { recoveryCode } from "./recovery-code.js";

const query = new URLSearchParams(location.search);

/** Where to go afterwards: only ever a page of this site. */
function nextPage() {
  try {
    const url = new URL(query.get("next") ?? "/", location.origin);
    return url.origin === location.origin ? url.href : "/";
  } catch {
    return "/";
  }
}

/**
 * @param {string} path
 * @param {object} body
 */
async function enter(path, body) {
  await outbox.send();
  // In turn with other tabs, one of which may be about to make a guest.
  const account = await inOneTab(() => untilTaken(() => api.post(path, body)));
  const goOn = () => changePlayer(nextPage(), account.player);
  if (account.recovery_code) showCode(account.recovery_code, goOn);
  else goOn();
}

/**
 * In place of the page, since a stray click would close a dialog.
 * @param {string} code
 * @param {() => void} goOn
 */
function showCode(code, goOn) {
  const panel = h(
    "section",
    { class: "panel stack", tabindex: -1 },
    h("h1", {}, gettext("Your recovery code")),
    ...recoveryCode(code),
    button(gettext("I have saved it"), goOn, { class: "button primary" }),
  );
  document.querySelector("main")?.replaceChildren(panel);
  panel.focus();
}

/** A script goes to the provider, since the pages' policy lets no form lead to another site. */
function offerProviders() {
  let provider = "";
  byId("providers").addEventListener("submit", ({ submitter }) => {
    provider = submitter?.getAttribute("value") ?? "";
  });
  onSubmit("providers", async () => {
    await outbox.send();
    location.assign((await api.post("/sign-ins", { provider, next: nextPage() })).url);
  });
}

function offerEmail() {
  onSubmit("by-email", async (fields) => {
    setText(byId("asked"), "");
    await api.post("/email-resets", fields);
    setText(
      byId("asked"),
      gettext(
        "If an account has confirmed this address, a link is on its way. It works for an hour.",
      ),
    );
  });
}

/** Why the visitor is at the login page, where that is known. */
function reason() {
  if (query.has("deleted"))
    return gettext("Your account has been deleted, with its games and records.");
  const ended = lastPlayer()?.guest === false && !document.body.dataset.player;
  return ended ? gettext("Your session has ended. Log in to go on.") : "";
}

if (document.getElementById("providers")) offerProviders();
if (document.getElementById("by-email")) offerEmail();

if (document.getElementById("signup")) {
  onSubmit("signup", (fields) => enter("/accounts", { ...fields, session: true }));
} else if (document.getElementById("reset")) {
  onSubmit("reset", (fields) =>
    enter("/password-resets", { ...fields, code: location.hash.slice(1), session: true }),
  );
} else if (document.getElementById("recover")) {
  onSubmit("recover", (fields) => enter("/recover", { ...fields, session: true }));
} else if (document.getElementById("newcomer")) {
  onSubmit("newcomer", (fields) => enter("/sign-ins/accounts", { ...fields, session: true }));
} else if (document.getElementById("signed-in")) {
  if (document.body.dataset.player)
    currentPlayer().then((player) => changePlayer(nextPage(), player));
} else {
  setText(byId("reason"), reason());
  onSubmit("login", (fields) => enter("/session", fields));
}

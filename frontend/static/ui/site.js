/** What every page does. */

import "../inbox/inbox.js";
import { checkSession, logOut } from "../net/session.js";
import { deliverLeftMoves } from "../saves/left-moves.js";
import { outbox } from "../saves/outbox.js";
import { setUpLanguage } from "./language.js";
import { setUpMenu } from "./menu.js";
import { applyOptions } from "./options.js";
import { attempt } from "./toast.js";

applyOptions();
setUpMenu();
setUpLanguage();
checkSession();
outbox.start();
deliverLeftMoves();
addEventListener("online", deliverLeftMoves);

document
  .getElementById("log-out")
  ?.addEventListener("click", () => attempt(() => outbox.send().then(logOut)));

// A page restored by the Back button could show a player who has since logged out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Browsers offer service workers only over HTTPS and on localhost. The site works without one.
addEventListener("load", () => {
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
});

/** Forms that make a challenge, and then go to it. */

import { createsOnce, patiently } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { byId, setText } from "../ui/dom.js";
import { onSubmit } from "../ui/forms.js";
import { gettext } from "../ui/words.js";

const PROVING = gettext("Waiting for a deal that is proven winnable…");

/**
 * @param {string} id of a form with an `.error` and a `.patience`
 * @param {(fields: Record<string, string>) => object} termsOf the body of `POST /challenges`
 */
export function makesChallenge(id, termsOf) {
  const status = /** @type {HTMLElement} */ (byId(id).querySelector(".patience"));
  onSubmit(id, async (fields) => {
    const body = { opponent: fields.opponent?.trim() || undefined, ...termsOf(fields) };
    await ensurePlayer();
    const create = createsOnce("/challenges");
    const challenge = await patiently(
      () => create(body),
      ({ code, message }) => setText(status, code === "not_ready" ? PROVING : message),
    ).finally(() => setText(status, ""));
    location.assign(`/challenges/${challenge.id}`);
    // The form stays busy, so that a second click cannot make a second challenge.
    await new Promise(() => {});
  });
}

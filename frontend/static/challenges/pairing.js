/** Quick pairing: who is waiting, the search for a live rival, and what to do if there is none. */

import { refill } from "../contests/widgets.js";
import { consentButton } from "../inbox/notifications.js";
import { api, createsOnce, patiently, wait } from "../net/api.js";
import { currentPlayer, ensurePlayer } from "../net/session.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { byId, setText } from "../ui/dom.js";
import { attempt } from "../ui/toast.js";
import { gettext, ngettext } from "../ui/words.js";
import { chosen } from "./suits.js";

const ASK_MS = 1000;
const QUEUES_MS = 4000;
const LONELY_MS = 15_000;
const REASONS = {
  rival: gettext("Looking for a rival…"),
  deal: gettext("Rival found. Waiting for a deal that is proven winnable…"),
  lonely: gettext("Nobody has come yet. You can keep waiting, or play at once."),
};

export class Pairing {
  /**
   * Ends the search that is under way, if there is one.
   * @type {AbortController | null}
   */
  #search = null;
  #lonely = false;
  #guest = true;
  #done = Promise.resolve();
  /** @type {Queue[]} */
  #queues = [];
  #status = byId("pairing-status");
  #strength;

  /** @param {() => string} strength the computer's, as the player has chosen it */
  constructor(strength) {
    this.#strength = strength;
    this.#show();
    this.#watchQueues();
    addEventListener("pagehide", () => this.#search && api.delete("/pairing").catch(() => {}));
  }

  async start() {
    /** @type {Inbox | null} */
    const inbox = (await currentPlayer()) && (await api.get("/me/inbox"));
    const race = inbox?.your_turn.find((n) => n.origin === "pairing" && n.mode === "race");
    const text = gettext("Finding a new rival resigns your race with %(player)s.", {
      player: race?.rivals[0] ?? "",
    });
    if (race && !(await confirmed(gettext("Leave your race?"), text, gettext("Resign it")))) return;
    this.#search?.abort();
    this.#search = new AbortController();
    const { signal } = this.#search;
    this.#show();
    // After any earlier search, whose last word to the server is to leave the queue.
    this.#done = this.#done.then(() => attempt(() => this.#look(signal))).then(() => {});
  }

  showQueues() {
    const queue = this.#queues.find(({ suits }) => suits === chosen.suits);
    if (!queue) return;
    const { race, results } = queue;
    const live = race
      ? ngettext("%(count)s player waiting now.", "%(count)s players waiting now.", race)
      : gettext("Nobody else is waiting now.");
    const played = ngettext(
      "%(count)s result to play against.",
      "%(count)s results to play against.",
      results,
    );
    setText(byId("queues"), results ? `${live} ${played}` : live);
  }

  async #watchQueues() {
    this.#guest = (await patiently(currentPlayer))?.guest ?? true;
    this.#show();
    for (;;) {
      const found = !document.hidden && (await api.get("/pairing").catch(() => null));
      if (found) this.#queues = found.entries;
      this.showQueues();
      await wait(QUEUES_MS);
    }
  }

  #stop() {
    this.#search?.abort();
    this.#search = null;
    this.#lonely = false;
    this.#show();
    return this.#done;
  }

  /** @param {AbortSignal} signal */
  async #look(signal) {
    const since = performance.now();
    const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
    try {
      await ensurePlayer();
      for (let fresh = true; !signal.aborted; fresh = false) {
        const answer = await patiently(
          async () => !signal.aborted && api.post("/pairing", { suits: chosen.suits, fresh }),
          ({ message }) => setText(this.#status, message),
        );
        if (signal.aborted) break;
        if (answer.id) {
          this.#search = null;
          return location.assign(`/challenges/${answer.id}`);
        }
        this.#lonely = performance.now() - since >= LONELY_MS;
        this.#show(answer.waiting_for === "deal" ? "deal" : undefined);
        // Leaving must not wait, or a rival could be paired with someone who has stopped looking.
        await Promise.race([wait(ASK_MS), stopped]);
      }
      await api.delete("/pairing");
    } catch (error) {
      this.#stop();
      throw error;
    }
  }

  /** @param {() => Promise<Challenge>} ask harmless to repeat */
  async #playAtOnce(ask) {
    await this.#stop();
    const { id } = await patiently(ask, ({ message, status }) => {
      if (status === 429) throw new Error(message);
      setText(this.#status, message);
    });
    location.assign(`/challenges/${id}`);
  }

  /** @param {keyof typeof REASONS} [reason] */
  #show(reason = this.#lonely ? "lonely" : "rival") {
    const [searching, lonely, guest] = [this.#search !== null, this.#lonely, this.#guest];
    const later = () =>
      this.#playAtOnce(() => api.post("/pairing", { suits: chosen.suits, mode: "async" }));
    const computer = () => {
      const create = createsOnce("/challenges");
      return this.#playAtOnce(() => create({ suits: chosen.suits, computer: this.#strength() }));
    };
    const anyHour = gettext("Play now, be matched later");
    refill(byId("pairing"), [searching, lonely, guest], () => [
      searching
        ? button(gettext("Stop looking"), () => void this.#stop())
        : button(gettext("Find a rival"), () => this.start(), { class: "button gold" }),
      !guest &&
        (lonely || !searching) &&
        button(anyHour, later, { class: lonely ? "button gold" : "button" }),
      guest && lonely && linkButton(gettext("Sign up to be matched later"), "/signup"),
      lonely && button(gettext("Play the computer instead"), computer),
      searching && consentButton(),
    ]);
    setText(this.#status, searching ? REASONS[reason] : "");
  }
}

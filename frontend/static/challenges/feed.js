/** Follows one challenge. */

import { Feed } from "../contests/feed.js";
import { api, patiently } from "../net/api.js";

/** @extends {Feed<Challenge>} */
export class ChallengeFeed extends Feed {
  /**
   * @param {string} id
   * @param {(challenge: Challenge) => void} onChallenge
   * @param {(reachable: boolean) => void} onReach
   */
  constructor(id, onChallenge, onReach) {
    super(`/challenges/${id}`, onChallenge, onReach);
  }

  /** Gets ready for a race, or begins the player's game. */
  async play() {
    const answer = await api.post(`${this.path}/play`);
    this.hear("standings" in answer ? answer : await patiently(() => api.get(this.path)));
  }
}

// Keeps the score pages up to date with other devices. Games have no events, so a page in view asks every few seconds.
import { Problem, get } from "./api.js";

const pollInterval = 3000;

/** Keeps calling look, one call at a time. After a Problem the next call tries again. @param {() => unknown} look */
export function poll(look) {
  let looking = false;
  async function lookOnce() {
    if (looking || document.hidden) return;
    looking = true;
    try {
      await look();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    } finally {
      looking = false;
    }
  }
  setInterval(lookOnce, pollInterval);
  document.addEventListener("visibilitychange", lookOnce);
  addEventListener("pageshow", lookOnce);
}

/** The latest known version of a game. */
export class LiveGame {
  /** @type {Set<(before: ScoreGame) => void>} */
  #watchers = new Set();

  /** @param {string} address the game's, in the API @param {ScoreGame} game */
  constructor(address, game) {
    this.address = address;
    this.game = game;
  }

  /** @param {(before: ScoreGame) => void} hear is called for each later version @param {AbortSignal} [until] */
  watch(hear, until) {
    this.#watchers.add(hear);
    until?.addEventListener("abort", () => this.#watchers.delete(hear));
  }

  /** Takes an answer of the server's, unless a later one came first. @param {ScoreGame} next */
  take(next) {
    const before = this.game;
    if (next.version <= before.version) return;
    this.game = next;
    for (const hear of this.#watchers) hear(before);
  }

  async refresh() {
    this.take(await get(this.address));
  }

  /** The present number of a round, or 0 if it has been deleted. @param {number} id */
  numberOf(id) {
    return this.game.roundIds.indexOf(id) + 1;
  }
}

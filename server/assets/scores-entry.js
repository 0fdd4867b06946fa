// The next round, as it is typed and entered. Where another device may have entered the same round, it asks first.
import { Problem } from "./api.js";
import { h } from "./dom.js";
import { correct } from "./scores-correct.js";
import { RoundForm, scoresFrom } from "./scores-form.js";
import { choose } from "./scores-frame.js";
import { glyph, points, roundName } from "./scores-look.js";
import { phrases } from "./words/scores.js";
import { onRecovered, write } from "./write.js";

const t = phrases("entry");

/** For this many milliseconds after another device's round appears, one entered here may well be the same. */
const doubtTime = 30_000;

export class Entry {
  /** The id of the game's last round when typing began. Ids only grow. */
  #after = 0;
  /** The number of the round that has been sent and not answered, perhaps before a reload, or 0. */
  #sent = 0;
  /** The id of the last round that was entered from here, or that the player has been asked about. */
  #own = 0;
  /** The last round to appear while the page was open, and when. */
  #arrival = { id: 0, time: 0 };

  /** @param {import("./scores-live.js").LiveGame} live @param {() => void} paint */
  constructor(live, paint) {
    this.live = live;
    this.paint = paint;
    this.path = `${live.address}/rounds`;
    this.form = new RoundForm("score", paint, () => this.#enter());
    this.#restoreDraft();
    live.watch((before) => {
      if (this.#lastId > (before.roundIds.at(-1) ?? 0)) this.#arrival = { id: this.#lastId, time: Date.now() };
    });
    onRecovered(async ({ path, outcome }) => {
      if (path !== this.path || outcome !== "done") return;
      await live.refresh();
      if (this.#sent && !this.form.sending) this.#entered();
    });
  }

  get #lastId() {
    return this.live.game.roundIds.at(-1) ?? 0;
  }

  /** The number of the round that this page is sending, or 0. */
  get #underWay() {
    return this.form.sending ? this.#sent : 0;
  }

  #restoreDraft() {
    const draft = JSON.parse(localStorage.getItem(this.live.address) ?? "{}");
    const { typed = {}, typedSince = {}, step = 0, after = this.#lastId, sent = 0 } = draft;
    Object.assign(this.form, { typed, typedSince, step });
    this.#after = after;
    this.#sent = sent;
  }

  /** Keeps what was typed in the browser, since a phone may drop the page while it is passed round. */
  keepDraft() {
    const { blank, typed, typedSince, step } = this.form;
    if (blank) {
      this.#after = this.#lastId;
      localStorage.removeItem(this.live.address);
    } else {
      const draft = { typed, typedSince, step, after: this.#after, sent: this.#sent };
      localStorage.setItem(this.live.address, JSON.stringify(draft));
    }
  }

  discard() {
    this.form.clear();
    this.#sent = 0;
    this.paint();
  }

  /** The id of the first round that was entered after typing began, if any. */
  get #overtaker() {
    return this.live.game.roundIds.find((id) => id > this.#after);
  }

  /** The id of a round that the typed one may only repeat, if any. */
  #rival() {
    const last = this.#lastId;
    if (this.#overtaker || last === this.#own || !last) return this.#overtaker;
    const isRecent = this.#arrival.id === last && Date.now() - this.#arrival.time < doubtTime;
    return isRecent || this.#repeats(last) ? last : undefined;
  }

  /** Reports whether the typed scores are those of a round. @param {number} id */
  #repeats(id) {
    const { game } = this.live;
    /** @param {unknown} scores */
    const spell = (scores) => JSON.stringify(scores, (_, value) => (typeof value === "string" ? Number(value) : value));
    const entered = scoresFrom(game, {}, game.rounds[this.live.numberOf(id) - 1]);
    return spell(scoresFrom(game, this.form.typed)) === spell(entered);
  }

  /** Says what a round holds. @param {number} id */
  #announce(id) {
    const { players, rounds } = this.live.game;
    const n = this.live.numberOf(id);
    const scores = players.map((player, seat) => `${player}\u00a0${points(rounds[n - 1][seat].score)}`);
    return t("already", { n, scores: scores.join(" · ") });
  }

  /** Asks what to do about a rival round, and reports whether to enter the typed one as well. @param {number} id */
  async #askAbout(id) {
    const { finished, rounds } = this.live.game;
    const n = this.live.numberOf(id);
    const answer = await choose(t("sameRound"), this.#announce(id), {
      same: t("keep", { n }),
      correct: !this.#repeats(id) && t("correctWith", { n }),
      next: !finished && t("enterAs", { n: rounds.length + 1 }),
    });
    if (!answer) return false;
    if (answer === "correct" && this.live.numberOf(id)) this.#correctWithTyped(id);
    if (answer === "correct") return false;
    this.#own = id;
    this.#after = id;
    if (answer === "same") this.discard();
    return answer === "next";
  }

  /** @param {number} id */
  #correctWithTyped(id) {
    correct(this.live, id, this.form.typed, () => {
      this.#own = id;
      this.discard();
    });
  }

  /** @returns {Promise<void>} */
  async #enter() {
    this.#sent = 0;
    for (let rival = this.#rival(); rival; rival = this.#rival()) {
      if (!(await this.#askAbout(rival))) return;
    }
    const round = this.live.game.rounds.length + 1;
    const body = { round, scores: scoresFrom(this.live.game, this.form.typed) };
    this.form.typedSince = {};
    this.#sent = round;
    this.keepDraft();
    try {
      this.live.take(await write({ what: roundName(round), path: this.path, body }));
    } catch (error) {
      this.#sent = 0;
      if (!(error instanceof Problem) || !["game-changed", "game-over"].includes(error.code)) throw error;
      await this.live.refresh();
      return this.live.game.finished ? undefined : this.#enter();
    }
    this.#entered();
    if (this.live.game.finished || !this.form.blank) return;
    // On a phone the pad goes down, to show the totals.
    if (matchMedia("(pointer: coarse)").matches) document.getElementById("state")?.focus();
    else this.form.focus(0);
  }

  #entered() {
    this.#own = this.live.game.roundIds[this.#sent - 1] ?? 0;
    this.#sent = 0;
    this.form.clear(this.form.typedSince);
    this.paint();
  }

  #describeNews() {
    const { counted, finished, players, rounds, definition: { scoreFormula } } = this.live.game;
    const { id } = this.#arrival;
    const arrived = id === this.#lastId && id !== this.#own && id;
    const shown = !this.#underWay && (this.#overtaker ?? arrived);
    const resets = finished ? [] : players.filter((_, seat) => rounds.at(-1)?.[seat].reset);
    const reset = { from: points(scoreFormula.resetThreshold), to: points(scoreFormula.resetTo) };
    return h("div.news", { role: "status" },
      shown ? h("p.moved", {}, this.#announce(shown)) : counted > 0 && h("p.unseen", {}, t("entered", { n: counted })),
      resets.map((player) => h("p.reset", {}, glyph("RotateCcw"), t("reset", { player, ...reset }))),
      finished && !this.#underWay && h("p.problem", {}, t("over")));
  }

  /** Describes the card, or nothing once the game is over and nothing typed is left. */
  describe() {
    const { game } = this.live;
    if (game.finished && this.form.blank) return false;
    const { fixedRounds = 0 } = game.definition;
    const n = this.#underWay || game.rounds.length + 1;
    const isFinalCount = fixedRounds === 1;
    const overtaker = this.#underWay ? undefined : this.#overtaker;
    return h("section.card.stack", { key: "entry" },
      h("h2", { id: game.finished ? undefined : "state", tabindex: -1 },
        isFinalCount ? t("final") : roundName(n),
        fixedRounds > 1 && !game.finished && h("small", {}, ` ${t("of", { n: fixedRounds })}`)),
      this.#describeNews(),
      this.form.describe(game, !game.finished && (isFinalCount ? t("finish") : t("enter", { n }))),
      (overtaker !== undefined || game.finished) && h("div.actions", {},
        overtaker !== undefined && h("button", { onclick: () => this.#correctWithTyped(overtaker) },
          t("correctWith", { n: this.live.numberOf(overtaker) })),
        h("button", { onclick: () => this.discard() }, t("discard"))));
  }
}

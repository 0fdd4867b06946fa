// The form for one round, new or corrected: a field for each player, one category at a time.
import { Problem } from "./api.js";
import { h } from "./dom.js";
import { focusRefused } from "./inputs.js";
import { numberBox, numberHelp, readDecimal, showNumber } from "./numbers.js";
import { worded } from "./scores-frame.js";
import { glyph, points, seatColour, unseen } from "./scores-look.js";
import { problemNote, submitting } from "./shell.js";
import { phrases } from "./words/scores.js";

const t = phrases("form");

/**
 * Gives a round as the server takes it. An empty field keeps what the round held, which in a new round is 0.
 * It throws an Error for a field that holds no number.
 * @param {ScoreGame} game @param {TypedScores} typed @param {ScoreCell[]} [held]
 */
export function scoresFrom({ players, categories }, typed, held) {
  /** @type {(key: string, whose: string, was?: string) => string} */
  function read(key, whose, was = "0") {
    const score = typed[key]?.trim() ? readDecimal(typed[key]) : was;
    if (score) return score;
    throw Object.assign(new Error(t("unread", { whose, help: numberHelp() })), { input: `scores.${key}` });
  }
  return players.map((player, seat) => {
    if (!categories.length) return read(`${seat}`, player, held?.[seat].score);
    return Object.fromEntries(categories.map(({ id, label }) =>
      [id, read(`${seat}.${id}`, `${player}, ${label}`, held?.[seat].categories?.[id])]));
  });
}

export class RoundForm {
  /** @type {TypedScores} */
  typed = {};
  /** What has been typed since the round was last sent. @type {TypedScores} */
  typedSince = {};
  /** The index of the category in view. */
  step = 0;
  /** Is set while the form is being sent, and never rejects. @type {Promise<void> | undefined} */
  sending;
  /** @type {(Error & {input?: string}) | undefined} */
  problem;

  /**
   * @param {string} name sets its ids apart
   * @param {() => void} paint is called after every change
   * @param {() => Promise<unknown>} send
   */
  constructor(name, paint, send) {
    this.name = name;
    this.paint = paint;
    this.send = send;
  }

  get blank() {
    return Object.values(this.typed).every((text) => !text.trim());
  }

  /** Drops all that was typed but what is to be kept. @param {TypedScores} kept */
  clear(kept = {}) {
    this.typed = kept;
    this.typedSince = {};
    this.problem = undefined;
    if (this.blank) this.step = 0;
  }

  /** @param {number} seat */
  focus(seat) {
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById(`${this.name}${seat}`));
    field?.focus();
    field?.select();
  }

  /** @param {number} step */
  turnTo(step) {
    this.step = step;
    this.paint();
    this.focus(0);
  }

  /** @param {ScoreGame} game @param {ScoreCell[]} [held] */
  submit(game, held) {
    this.sending ??= this.#send(game, held).finally(() => (this.sending = undefined));
    return this.sending;
  }

  /** @param {ScoreGame} game @param {ScoreCell[]} [held] */
  async #send(game, held) {
    this.problem = undefined;
    try {
      if (!held && this.blank) throw new Error(t("blank"));
      await this.send();
    } catch (error) {
      this.problem = /** @type {Error} */ (error);
      const category = this.problem.input?.replace(/^scores\.\d+\./, "");
      const faulty = game.categories.findIndex(({ id }) => id === category);
      if (faulty >= 0) this.step = faulty;
    }
    this.paint();
    const form = document.getElementById(this.name);
    if (form) focusRefused(form);
  }

  /**
   * @param {ScoreGame} game
   * @param {string | false} action the words on the button that sends it, if it may be sent
   * @param {ScoreCell[]} [held] the round that it corrects
   */
  describe(game, action, held) {
    const { categories } = game;
    const category = categories.at(this.step);
    const following = categories.at(this.step + 1);
    const { problem } = this;
    const isTooLong = problem instanceof Problem && problem.input?.startsWith("scores.");
    return h("form.stack.round", { id: this.name, onsubmit: submitting(() => action && this.submit(game, held)) },
      category && [
        h("div.categories", { role: "group", "aria-label": t("categories") },
          categories.map((each, step) => this.#categoryButton(game, each, step))),
        h("h3", { id: `${this.name}-category` }, category.icon && glyph(category.icon, category.color), category.label,
          h("small", {}, `${this.step + 1}/${categories.length}`)),
      ],
      h("ul.players", {}, game.players.map((_, seat) => this.#row(game, seat, held))),
      problemNote(isTooLong ? worded(problem, t("digits")) : problem),
      following && h(held ? "button" : "button.go", { type: "button", onclick: () => this.turnTo(this.step + 1) },
        t("next", following)),
      action && (held || !following) && h("button.go", {}, action));
  }

  /** @param {ScoreGame} game @param {ScoreCategory} category @param {number} step */
  #categoryButton({ players }, { id, label, icon, color }, step) {
    const attributes = { "aria-current": step === this.step && "step", onclick: () => this.turnTo(step) };
    const isTyped = players.some((_, seat) => this.typed[`${seat}.${id}`]);
    return h("button", { type: "button", ...attributes }, icon && glyph(icon, color), label, isTyped && glyph("Check"));
  }

  /** @param {ScoreGame} game @param {number} seat @param {ScoreCell[]} [held] */
  #row(game, seat, held) {
    const { players, categories } = game;
    const category = categories.at(this.step);
    const key = category ? `${seat}.${category.id}` : `${seat}`;
    const was = category ? held?.[seat].categories?.[category.id] : held?.[seat].score;
    const id = `${this.name}${seat}`;
    const lastSeat = seat === players.length - 1;
    const lastField = lastSeat && this.step >= categories.length - 1;
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key !== "Enter" || lastField) return;
      event.preventDefault();
      if (lastSeat) this.turnTo(this.step + 1);
      else this.focus(seat + 1);
    };
    return h("li", { style: seatColour(seat), onkeydown },
      h("label", { for: id }, players[seat]),
      !held && game.counted > 0 && standing(game, seat),
      numberBox({
        id,
        placeholder: showNumber(was ?? 0),
        enterkeyhint: lastField ? "done" : "next",
        "aria-invalid": this.problem?.input === `scores.${key}`,
        "aria-describedby": category && `${this.name}-category`,
      }, { value: this.typed[key] ?? showNumber(was ?? ""), label: players[seat] }, (_, text) => {
        this.typed[key] = text;
        this.typedSince[key] = text;
        this.problem = undefined;
        this.paint();
      }));
  }
}

/** Describes a player's total, and how near it is to the target. @param {ScoreGame} game @param {number} seat */
function standing({ standings, target }, seat) {
  const { total, rank } = /** @type {ScoreStanding} */ (standings.find((each) => each.seat === seat));
  const leads = rank === 1 && standings.some((each) => each.rank > 1);
  const percent = Math.max(0, Math.min(100, (100 * Number(total)) / Number(target)));
  return [
    h("strong.total", {},
      leads && [glyph("Crown"), unseen(`${t("leads")}, `)], unseen(`${t("total")} `), points(total)),
    Number(target) > 0 && h("span.track", { style: { "--part": `${percent}%` } }),
  ];
}

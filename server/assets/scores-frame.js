// What the score pages share: the bar, the game's heading and questions.
import { h } from "./dom.js";
import { language } from "./language.js";
import { colours, emblem, glyph, points } from "./scores-look.js";
import { bar, common, openDialog, problemNote, show } from "./shell.js";
import { phrases } from "./words/scores.js";

const t = phrases("frame");

export const query = new URLSearchParams(location.search);
export const campaign = query.get("campaign") ?? "";

/** @param {string} title @param {ScoreTile | undefined} tile gives the colours @param {Content[]} content */
export function showPage(title, tile, ...content) {
  document.title = title;
  for (const [name, value] of Object.entries(tile ? colours(tile) : {})) document.body.style.setProperty(name, value);
  show(bar(h("a.back", { href: "./" }, glyph("ChevronLeft"), t("games")), !tile && h("h1", {}, title)),
    h("main.narrow.stack.scorepad", {}, content));
}

/** Shows why there is nothing else to show. @param {Error} problem */
export const showDeadEnd = (problem) =>
  showPage(phrases("home")("title"), undefined,
    problemNote(problem), h("p", {}, h("a.button", { href: "./" }, common("home"))));

/** Describes a game's name and rules. @type {(tile: ScoreTile, rules: ScoreDefinition, target?: unknown) => View} */
export function heading(tile, definition, target) {
  const { description, scoreType, scoreFormula: formula, targetScoreCondition, fixedRounds = 0 } = definition;
  const reset = { from: points(formula.resetThreshold), to: points(formula.resetTo) };
  const rules = [
    t(scoreType === "negative" ? "lowest" : "highest"),
    target !== undefined && t(targetScoreCondition === "exceeds" ? "exceeds" : "reaches", { target: points(target) }),
    fixedRounds > 1 && t("rounds", { n: fixedRounds }),
    formula.strategy === "sum_rounds_with_reset" && t("reset", reset) + (formula.oncePerPlayer ? t("once") : ""),
  ];
  return h("header.heading", {}, emblem(campaign, tile), h("h1", {}, tile.name),
    description && h("p", {}, description),
    h("ul", {}, rules.map((rule) => rule && h("li", {}, rule))));
}

/** The server words a refusal closely, but only in English. @param {Error} problem @param {string} otherwise */
export const worded = (problem, otherwise) => (language === "en" ? problem : new Error(otherwise));

/**
 * Asks a question, and gives the key of the answer, or "" if the dialog was closed. One with no label is not offered.
 * @type {(title: string, question: string, answers: Record<string, string | false>) => Promise<string>}
 */
export const choose = (title, question, answers) => new Promise((resolve) => {
  const dialog = openDialog(title, () => h("div.stack.choices", {},
    h("p", {}, question),
    Object.entries(answers).map(([key, label]) =>
      label && h("button", { onclick: () => dialog.element.close(key) }, label)),
    h("button.quiet", { autofocus: true, onclick: () => dialog.close() }, common("cancel"))));
  dialog.signal.addEventListener("abort", () => resolve(dialog.element.returnValue));
});

// What the score pages share: the bar, the game's heading, number fields and questions.
import { h } from "./dom.js";
import { language } from "./language.js";
import { colours, emblem, glyph, points } from "./scores-look.js";
import { bar, common, openDialog, show } from "./shell.js";
import { phrases } from "./words/scores.js";

/** @typedef {import("./dom.js").Content} Content */

const t = phrases("frame");

export const query = new URLSearchParams(location.search);
export const campaign = query.get("campaign") ?? "";

/** @param {string} title @param {ScoreTile | undefined} tile gives the colours @param {Content[]} content */
export function showPage(title, tile, ...content) {
  document.title = title;
  for (const [name, value] of Object.entries(tile ? colours(tile) : {})) document.body.style.setProperty(name, value);
  show(bar(h("a.back", { href: "./" }, glyph("ChevronLeft"), t("games")), !tile && h("h1", {}, title)), h("main.narrow.stack.scorepad", {}, content));
}

/** Describes a game's name and rules. @param {ScoreTile} tile @param {ScoreDefinition} definition @param {unknown} [target] */
export function heading(tile, { description, scoreType, scoreFormula: formula, targetScoreCondition, fixedRounds = 0 }, target) {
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

/**
 * Describes a field for a number. A phone's number pad has no minus key, so a button changes the sign.
 * @param {Record<string, unknown> & {id: string, value: string}} attributes
 * @param {string} label
 * @param {(text: string) => void} keep
 */
export function numberField(attributes, label, keep) {
  function changeSign() {
    const field = /** @type {HTMLInputElement} */ (document.getElementById(attributes.id));
    field.focus();
    field.value = /^\s*[-−]/.test(field.value) ? field.value.trim().slice(1) : `-${field.value.trim().replace("+", "")}`;
    keep(field.value);
  }
  return h("span.number", {},
    h("button", {
      type: "button", tabindex: -1, "data-repeats": "", "aria-label": t("sign", { label }), onclick: changeSign,
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(), // the pad stays up
    }, "±"),
    h("input", { inputmode: "decimal", autocomplete: "off", oninput: (/** @type {any} */ event) => keep(event.target.value), ...attributes }));
}

/** In French a comma is always the decimal mark; elsewhere the server judges. @param {string} typed */
export const forServer = (typed) => (language === "fr" ? typed.replace(",", ".") : typed);

/** The server words a refusal closely, but only in English. @param {Error} problem @param {string} otherwise */
export const worded = (problem, otherwise) => (language === "en" ? problem : new Error(otherwise));

/** Asks before something that cannot be taken back. @param {string} title @param {string} warning @param {() => Promise<unknown>} act */
export function confirmFirst(title, warning, act) {
  const dialog = openDialog(title, () => h("div.stack", {}, h("p", {}, warning), h("footer", {},
    h("button.primary", { onclick: () => act().finally(() => dialog.close()) }, title),
    h("button", { autofocus: true, onclick: () => dialog.close() }, common("cancel")))));
}

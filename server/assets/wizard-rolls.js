// The rolled inputs of the wizard. The server keeps the rolls, and the draft keeps where each total has been put.
import { showRerolls, showRoll } from "./dice.js";
import { h } from "./dom.js";
import { icon } from "./icon.js";
import { showNumber } from "./numbers.js";
import { pressing } from "./shell.js";
import { phrases as tablePhrases } from "./words/table.js";
import { phrases } from "./words/tools.js";

const t = phrases("wizard");
const forAction = tablePhrases("action");

/**
 * @typedef {object} Placing
 * @property {Record<string, string>} [swapped] for each input, the one whose total it has
 * @property {string[]} [rolled] the inputs whose rolls stand in place of the preset's totals
 */

/**
 * @param {Wizard} wizard
 * @param {Placing} placing
 * @param {Values} [given] by the preset
 */
export function totalsOf(wizard, placing, given = {}) {
  const { swapped = {}, rolled = [] } = placing;
  const inputs = wizard.steps.flatMap((step) => step.inputs).filter((input) => input.roll);
  // A new edition of the rulebook may no longer allow the swaps.
  const allowed = Object.entries(swapped).every(([name, source]) =>
    inputs.some((input) => input.name === name && input.swaps?.includes(source)));
  const sources = allowed ? swapped : {};
  /** @param {string} name */
  const sourceOf = (name) => sources[name] ?? name;

  /** @type {(name: string) => Partial<Rolled>} */
  function held(name) {
    const source = sourceOf(name);
    const keepsPreset = source in given && !(rolled.includes(source) && wizard.rolls[source]);
    return keepsPreset ? { total: given[source] } : wizard.rolls[source] ?? {};
  }

  return {
    held,
    sourceOf,
    /** @type {(name: string, other: string) => void} */
    swap(name, other) {
      placing.swapped = { ...sources, [name]: sourceOf(other), [other]: sourceOf(name) };
    },
    /** Makes a request of the other inputs' values. @param {Values} values */
    request(values) {
      const parameters = { ...values };
      /** @type {Record<string, string>} */
      const rolls = {};
      for (const { name } of inputs) {
        const { id, total } = held(name);
        parameters[name] = id ? undefined : total;
        if (id) rolls[name] = id;
      }
      return { parameters, rolls };
    },
  };
}

/**
 * Describes a rolled input's total, with the ways to change it.
 * @param {Input} input
 * @param {Input[]} inputs of its step
 * @param {ReturnType<typeof totalsOf>} totals
 * @param {{roll: (inputs: Input[]) => Promise<unknown>, changed: () => void}} wizard
 */
export function roller(input, inputs, totals, { roll, changed }) {
  const { total, dice, rerolls } = totals.held(input.name);
  const others = inputs.filter(({ name }) =>
    name !== input.name && input.swaps?.includes(name) && totals.held(name).total !== undefined);
  /** @param {any} event */
  function onchange({ target }) {
    totals.swap(input.name, others[target.selectedIndex - 1].name);
    target.selectedIndex = 0;
    changed();
  }
  const presetTotal = total !== undefined && h("strong.total", {}, showNumber(total));
  return h("div.roller", {},
    h("output", {}, dice ? [showRoll(dice), showRerolls(rerolls)] : presetTotal),
    h("button", { type: "button", onclick: pressing(() => roll([input])) },
      icon("die"), dice ? forAction("again") : forAction("roll", input)),
    total !== undefined && others.length > 0 && h("select", { "aria-label": t("swapOf", input), onchange },
      h("option", { disabled: true, selected: true }, t("swap")),
      others.map(({ name, label }) => h("option", {}, `${label} (${showNumber(totals.held(name).total ?? 0)})`))));
}

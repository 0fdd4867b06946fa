// The controls of dialogs and wizards. The server checks their values, and its refusals are shown in place.
import { h } from "./dom.js";
import { rulebook } from "./language.js";
import { numberBox, numberHelp, showNumber } from "./numbers.js";
import { mostUnsearched, searchedList } from "./search.js";
import { secretMark } from "./secret.js";
import { problemNote } from "./shell.js";
import { directionOf } from "./text.js";
import { textOf } from "./value.js";
import { phrases } from "./words/sheet.js";

const t = phrases("inputs");

/** More options than this go in a list that drops down, until they are so many that they are searched. */
const mostChips = 6;

/** @param {Choice[]} options */
const dropsDown = ({ length }) => length > mostChips && length <= mostUnsearched;

/** Gives each input the value that it starts with. @type {(inputs: Input[]) => Values} */
export const startingValues = (inputs) =>
  Object.fromEntries(inputs.map((input) => [input.name, input.value ?? blankValue(input)]));

/** A name has none, so that it must be given. @param {Input} input */
function blankValue({ name, kind, options }) {
  if (kind === "choice") return options?.length === 1 ? options[0].value : undefined;
  if (kind === "text" && name === "name") return undefined;
  return { text: "", prose: "", boolean: false, choices: [] }[kind];
}

/** @param {Input} input */
function bounds(input) {
  const [min, max] = [input.min, input.max].map((bound) => (bound === undefined ? "" : showNumber(bound)));
  if (min === max) return min;
  if (min && max) return t("between", { min, max });
  return min ? t("least", { min }) : t("most", { max });
}

/**
 * Words a refused value for a player. The server's own sentence is in English, and names the parameter for an author.
 * @param {Input} input
 * @param {Error & {want?: Want}} [problem]
 */
function forPlayer(input, problem) {
  const { kind } = input;
  const want = problem?.want;
  if (!want) return problem;
  if (want !== "value") {
    const phrase = want === "bounds" && kind === "choices" ? "count" : want;
    return new Error(t(phrase, { bounds: bounds(input) }));
  }
  if (kind === "number") return new Error(numberHelp());
  if (kind === "roll") return new Error(t("roll"));
  if (input.frameworks) return new Error(t("target"));
  return new Error(t(kind === "choice" || kind === "choices" ? "option" : "text"));
}

/**
 * Describes an input's control, which keeps its value in values.
 * @param {Input} input
 * @param {Values} values
 * @param {Error} [problem]
 * @param {Content} [content] stands in for the control
 */
export function control(input, values, problem, content) {
  const { name, kind, label, description, options = [] } = input;
  const id = `input-${encodeURIComponent(name)}`;
  const whole = { key: name, "data-kind": kind, dir: directionOf(label) };
  const described = { "aria-describedby": `${id}-help ${id}-problem` };
  const base = { ...described, id, name, "aria-invalid": Boolean(problem), autocomplete: "off" };
  const lang = rulebook.language || undefined;
  const title = [h("span", { lang }, label), secretMark(input.secret)];
  const help = description && h("p.help", { id: `${id}-help`, lang }, description);
  const note = problemNote(forPlayer(input, problem), `${id}-problem`);

  if (kind === "boolean") {
    const onchange = (/** @type {any} */ event) => void (values[name] = event.target.checked);
    const box = h("input", { ...base, type: "checkbox", checked: values[name], onchange });
    return h("div.input", whole, h("label.check", {}, box, title), help, note);
  }
  const limits = bounds(input);
  const caption = [title, " ", h("small", {}, limits && kind === "choices" ? t("choose", { bounds: limits }) : limits)];
  if (content || kind === "choices" || (kind === "choice" && !dropsDown(options))) {
    return h("fieldset.input", { ...described, ...whole },
      h("legend", {}, caption), help, content ?? chips(input, values, Boolean(problem)), note);
  }
  return h("div.input", whole, h("label", { for: id }, caption), field(input, values, base), note, help);
}

/**
 * A number that is its own label, or is in its note, is shown in the member's way.
 * @param {{value: unknown, label: string, parts?: Part[]}} option
 */
const optionLabel = ({ value, label, parts }) =>
  (value === Number(label) ? showNumber(label) : textOf({ text: label, parts }));

/** @type {(input: Input, values: Values, isRefused: boolean) => Content} */
function chips(input, values, isRefused) {
  const { name, kind, computed, options = [] } = input;
  if (computed && !input.options) return h("p.none", {}, t(input.takes ? "waiting" : "loading"));
  if (!options.length) return h("p.none", {}, t("none"));
  const many = kind === "choices";
  /** @param {unknown} value */
  const holds = (value) => (many ? values[name].includes(value) : values[name] === value);
  /** @type {(value: unknown, checked: boolean) => unknown[]} */
  const toggled = (value, checked) =>
    options.map((option) => option.value).filter((each) => (each === value ? checked : holds(each)));
  /** @param {Choice} option */
  const chip = ({ value, label, parts }) => h("label.chip", { key: JSON.stringify(value) }, h("input", {
    name, type: many ? "checkbox" : "radio", checked: holds(value), "aria-invalid": isRefused,
    onchange: (event) => void (values[name] = many ? toggled(value, event.target.checked) : value),
  }), optionLabel({ value, label, parts }));
  if (options.length > mostUnsearched) return searchedList(input, values, chip, isRefused);
  return h("div.chips", {}, options.map(chip));
}

/** Describes a list or a box to type in. @type {(input: Input, values: Values, base: {}) => Content} */
function field(input, values, base) {
  const { name, kind, options = [] } = input;
  const value = values[name];
  /** @param {unknown} given */
  const keep = (given) => void (values[name] = given);
  if (kind === "number") return numberBox(base, { ...input, value }, keep);
  if (kind === "choice") {
    const onchange = (/** @type {any} */ event) => keep(options[event.target.selectedIndex - 1].value);
    return h("select", { ...base, onchange },
      h("option", { disabled: true, selected: value === undefined }, t("pick")),
      options.map((option) => h("option", { selected: option.value === value }, optionLabel(option))));
  }
  /** @param {any} event */
  function oninput({ target }) {
    target.dataset.typed = name;
    keep(target.value);
  }
  const { shown = {} } = input;
  // What is being typed is never replaced by its translation.
  const isStock = Object.hasOwn(shown, value) && !document.activeElement?.matches(`[data-typed="${CSS.escape(name)}"]`);
  const typed = { ...base, value: isStock ? shown[value] : String(value ?? ""), oninput };
  return kind === "prose" ? h("textarea", { ...typed, onkeydown: submitOnControlEnter }) : h("input", typed);
}

/** @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
function submitOnControlEnter({ key, ctrlKey, metaKey, target }) {
  if (key === "Enter" && (ctrlKey || metaKey)) target.form?.requestSubmit();
}

/** Focuses the first control that was refused, and brings the first problem into view. @param {Element} within */
export function focusRefused(within) {
  /** @type {HTMLElement | null} */ (within.querySelector("[aria-invalid=true]"))?.focus();
  within.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
}

// The controls of dialogs and wizards. They judge nothing: the server does, and what it wants is shown in place.
import { h } from "./dom.js";
import { numberBox, numberHelp, showNumber } from "./numbers.js";
import { problemNote } from "./shell.js";
import { phrases } from "./words/sheet.js";

const t = phrases("inputs");

/** More options than this go in a list that drops down. */
const mostChips = 6;

/**
 * Gives each input the value that it starts with. A name is the one text that is never taken as empty.
 * @param {Input[]} inputs
 * @returns {Record<string, unknown>}
 */
export const startingValues = (inputs) => Object.fromEntries(inputs.map(({ name, kind, value, options }) => [
  name,
  value ?? { text: name === "name" ? undefined : "", prose: "", boolean: false, choices: [], choice: options?.length === 1 ? options[0].value : undefined }[kind],
]));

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
function plainly(input, problem) {
  if (!problem?.want) return problem;
  const { kind } = input;
  if (problem.want === "value" && kind === "number") return new Error(numberHelp());
  const value = kind === "choice" || kind === "choices" ? "option" : "text";
  const phrase = problem.want === "value" ? value : problem.want === "bounds" && kind === "choices" ? "count" : problem.want;
  return new Error(t(phrase, { bounds: bounds(input) }));
}

/**
 * Describes an input's control, which keeps its value in values.
 * @param {Input} input
 * @param {Record<string, any>} values
 * @param {Error} [problem]
 * @param {import("./dom.js").Content} [content] stands in for the control
 */
export function control(input, values, problem, content) {
  const { name, kind, label, description, options = [] } = input;
  const id = `input-${encodeURIComponent(name)}`;
  const described = { "aria-describedby": `${id}-help ${id}-problem` };
  const base = { ...described, id, name, "aria-invalid": Boolean(problem), autocomplete: "off" };
  const limits = bounds(input);
  const caption = [h("span", {}, label), " ", h("small", {}, limits && kind === "choices" ? t("choose", { bounds: limits }) : limits)];
  const help = description && h("p.help", { id: `${id}-help` }, description);
  const note = problemNote(plainly(input, problem), `${id}-problem`);
  /** @param {(target: any) => unknown} read */
  const keep = (read) => (/** @type {Event} */ event) => void (values[name] = read(event.target));

  if (kind === "boolean") {
    return h("div.input", { key: name }, h("label.check", {},
      h("input", { ...base, type: "checkbox", checked: values[name], onchange: keep((box) => box.checked) }), h("span", {}, label)), help, note);
  }
  if (content || kind === "choices" || (kind === "choice" && options.length <= mostChips)) {
    const many = kind === "choices";
    /** @param {unknown} value */
    const holds = (value) => (many ? values[name].includes(value) : values[name] === value);
    const chips = options.map(({ value, label: words }) => h("label.chip", {}, h("input", {
      name, type: many ? "checkbox" : "radio", checked: holds(value), "aria-invalid": Boolean(problem),
      onchange: keep((box) => (many ? options.map((option) => option.value).filter((each) => (each === value ? box.checked : holds(each))) : value)),
    }), words));
    return h("fieldset.input", { ...described, key: name }, h("legend", {}, caption), help,
      content ?? (chips.length ? h("div.chips", {}, chips) : h("p.none", {}, t("none"))), note);
  }
  const typed = { ...base, value: String(values[name] ?? ""), oninput: keep((box) => box.value) };
  const field = {
    choice: () => h("select", { ...base, onchange: keep((list) => options[list.selectedIndex - 1].value) },
      h("option", { disabled: true, selected: values[name] === undefined }, t("pick")),
      options.map((option) => h("option", { selected: option.value === values[name] }, option.label))),
    number: () => numberBox(base, { ...input, value: values[name] }, (value) => (values[name] = value)),
    prose: () => h("textarea", { ...typed, onkeydown: submitOnControlEnter }),
  }[kind];
  return h("div.input", { key: name, "data-kind": kind }, h("label", { for: id }, caption), field?.() ?? h("input", typed), note, help);
}

/** @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
function submitOnControlEnter({ key, ctrlKey, metaKey, target }) {
  if (key === "Enter" && (ctrlKey || metaKey)) target.form?.requestSubmit();
}

/** Moves the focus to the first control that was refused, and brings the first problem into view. @param {Element} within */
export function focusRefused(within) {
  /** @type {HTMLElement | null} */ (within.querySelector("[aria-invalid=true]"))?.focus();
  within.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
}

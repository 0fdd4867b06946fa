// The controls of dialogs and wizards. They judge nothing: the server does, and its words are shown in place.
import { h } from "./dom.js";
import { catalogue } from "./language.js";
import { problemNote } from "./shell.js";

const t = catalogue({
  between: ["{min} to {max}", "de {min} à {max}"],
  least: ["at least {min}", "au moins {min}"],
  most: ["at most {max}", "au plus {max}"],
  choose: ["choose {bounds}", "choisissez {bounds}"],
  pick: ["Choose…", "Choisir…"],
  none: ["There is nothing to choose from.", "Il n’y a rien à choisir."],
});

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
  const { min, max, kind } = input;
  if (min === undefined && max === undefined) return "";
  const words = min === max ? String(min) : t(min === undefined ? "most" : max === undefined ? "least" : "between", input);
  return kind === "choices" ? t("choose", { bounds: words }) : words;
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
  const caption = [h("span", {}, label), " ", h("small", {}, bounds(input))];
  const help = description && h("p.help", { id: `${id}-help` }, description);
  const note = problemNote(problem, `${id}-problem`);
  /** @param {(target: any) => unknown} read */
  const keep = (read) => (/** @type {Event} */ event) => void (values[name] = read(event.target));

  if (kind === "boolean") {
    return h("div.input", { key: name }, h("label.check", {},
      h("input", { ...base, type: "checkbox", checked: values[name], onchange: keep((box) => box.checked) }), label), help, note);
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
    number: () => h("input", {
      ...typed, type: "number", min: input.min, max: input.max, step: input.integer ? 1 : "any",
      oninput: keep((box) => (Number.isNaN(box.valueAsNumber) ? box.value : box.valueAsNumber)),
    }),
    prose: () => h("textarea", { ...typed, onkeydown: submitOnControlEnter }),
  }[kind];
  return h("div.input", { key: name }, h("label", { for: id }, caption), field?.() ?? h("input", typed), note, help);
}

/** @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
function submitOnControlEnter({ key, ctrlKey, metaKey, target }) {
  if (key === "Enter" && (ctrlKey || metaKey)) target.form?.requestSubmit();
}

/** Moves the focus to the first control that was refused. @param {Element} within */
export const focusRefused = (within) => /** @type {HTMLElement | null} */ (within.querySelector("[aria-invalid=true]"))?.focus();

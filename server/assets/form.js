// A dialog whose form sends a write. Closing it cancels the write, and nothing that is typed meanwhile is lost.
import { h } from "./dom.js";
import { control, focusRefused } from "./inputs.js";
import { common, openDialog, problemNote, problemOf, submitting } from "./shell.js";
import { phrases } from "./words/shell.js";

const t = phrases("form");

/**
 * @param {object} form
 * @param {string} form.title
 * @param {string} form.verb is the words of its button
 * @param {(problem?: Problem) => Content} form.fields shows the problem too
 * @param {(signal: AbortSignal) => Promise<unknown>} form.send
 * @param {() => void} [form.onEdit]
 * @param {() => void} [form.onDiscard] is called for the Cancel button, unless that has a write to cancel
 */
export function openForm({ title, verb, fields, send, onEdit, onDiscard }) {
  /** @type {Problem | undefined} */
  let problem;
  let sending = false;
  let editedMeanwhile = false;

  /** Does some of the form's work, and shows its problem. @param {() => Promise<unknown>} work */
  async function attempt(work) {
    problem = undefined;
    dialog.paint();
    problem = await problemOf(work(), dialog.signal);
    dialog.paint();
    focusRefused(dialog.element);
  }

  async function submit() {
    editedMeanwhile = false;
    sending = true;
    try {
      await send(dialog.signal);
    } catch (error) {
      editedMeanwhile = false;
      throw error;
    } finally {
      sending = false;
    }
    if (!editedMeanwhile) dialog.close();
  }

  function edited() {
    editedMeanwhile ||= sending;
    onEdit?.();
  }

  function cancel() {
    if (!sending) onDiscard?.();
    dialog.close();
  }

  const handlers = { onsubmit: submitting(() => attempt(submit)), oninput: edited, onchange: () => onEdit?.() };
  const dialog = openDialog(title, () => h("form.stack", { novalidate: true, ...handlers },
    fields(problem),
    editedMeanwhile && !sending && h("p.problem", { role: "alert" }, t("editedMeanwhile")),
    h("footer", {},
      h("button.primary", {}, verb),
      h("button", { type: "button", onclick: cancel }, common("cancel")))));
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  return { ...dialog, attempt };
}

/**
 * Describes controls, each with its problem, and then a problem that belongs to none of them.
 * @param {Input[]} inputs
 * @param {Values} values
 * @param {Problem} [problem]
 * @param {(input: Input) => Content} [standIn] gives what takes a control's place, if anything
 */
export const controls = (inputs, values, problem, standIn) => [
  inputs.map((input) => control(input, values, problem?.input === input.name ? problem : undefined, standIn?.(input))),
  !inputs.some((input) => input.name === problem?.input) && problemNote(problem),
];

/**
 * Keeps the values that differ from the starting ones. The others can then follow a form that has changed.
 * @type {(values: Values, starting: Values) => Values}
 */
export function changedValues(values, starting) {
  const changed = Object.entries(values).filter(([name, value]) => !alike(value, starting[name]));
  return Object.fromEntries(changed);
}

/** @type {(a: unknown, b: unknown) => boolean} */
export const alike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Keeps those of a draft's values that the inputs still have a place for.
 * @type {(inputs: Input[], values: Values) => Values}
 */
export function stillFitting(inputs, values) {
  /** @type {(input: Input, value: unknown) => boolean} */
  function fits({ kind, computed, options }, value) {
    // Its options have yet to come, and will drop what they do not offer.
    if (computed && !options) return value !== undefined && Array.isArray(value) === (kind === "choices");
    const offered = new Set(options?.map((option) => option.value));
    if (kind === "choices") return Array.isArray(value) && value.every((each) => offered.has(each));
    return kind === "choice" ? offered.has(value) : value !== undefined;
  }
  const fitting = inputs.filter((input) => fits(input, values[input.name]));
  return Object.fromEntries(fitting.map(({ name }) => [name, values[name]]));
}

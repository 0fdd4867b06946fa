// Runs an action, through its dialog if it has one.
import { get, path, Problem } from "./api.js";
import { showRerolls, showRoll } from "./dice.js";
import { $, h } from "./dom.js";
import { dropDraft, readDraft, saveDraft } from "./drafts.js";
import { changedValues, controls, openForm, stillFitting } from "./form.js";
import { icon } from "./icon.js";
import { startingValues } from "./inputs.js";
import { showNumber } from "./numbers.js";
import { common, notify, pressing } from "./shell.js";
import { phrases } from "./words/table.js";
import { write } from "./write.js";

const t = phrases("action");

/**
 * What a dialog leaves behind, so that closing it costs neither its typing nor its rolls.
 * @typedef {object} Draft
 * @property {Record<string, unknown>} typed the values that differ from the form's own
 * @property {Record<string, Rolled>} rolls
 * @property {unknown} [was] what the field that is being edited held when the typing began
 */

/** Of several dialogs that are slow to come, only the last one asked for opens. */
let lastAsked = 0;

/** @type {(table: Table, node: SheetNode) => Promise<import("./shell.js").Dialog | undefined>} */
export async function act(table, node) {
  const address = path`/elements/${node.element}/actions/${node.action}`;
  const asked = ++lastAsked;
  if (!node.asks) return void await write({ what: node.label ?? "", path: table.api + address });
  const form = await get(table.pages + address);
  if (asked !== lastAsked) return undefined;
  return ask(table, address, form, node.type === "button" ? t("confirm") : common("save"));
}

/** @type {(table: Table, address: string, form: Form, verb: string) => import("./shell.js").Dialog} */
function ask(table, address, form, verb) {
  const target = table.api + address;
  /** @type {Draft} */
  const draft = readDraft(target) ?? { typed: {}, rolls: {} };
  let { rolls } = draft;
  let starting = startingValues(form.inputs);
  let values = { ...starting, ...stillFitting(form.inputs, draft.typed) };
  const typed = () => changedValues(values, starting);
  const isTyped = () => Object.keys(typed()).length > 0;
  const storedValue = () => (form.edits ? form.inputs[0].value : undefined);
  let resumed = isTyped();
  let was = resumed ? draft.was : storedValue();

  function keep() {
    if (isTyped() || Object.keys(rolls).length > 0) saveDraft(target, { typed: typed(), rolls, was });
    else dropDraft(target);
  }

  function discard() {
    // A control is set only when its value differs from the one last painted.
    dialog.paint();
    values = { ...starting };
    was = storedValue();
    resumed = false;
    keep();
    dialog.paint();
  }

  /** @param {Input} input */
  async function roll({ name }) {
    const what = `${form.title} · ${t("dice")}`;
    rolls[name] = await write({ what, path: `${target}/rolls`, body: { input: name }, signal: dialog.signal });
    keep();
    if (!unrolled()) $("footer .primary", dialog.element).focus();
  }
  const unrolled = () => form.inputs.find((input) => input.roll && !rolls[input.name]);

  /** @param {AbortSignal} signal */
  async function send(signal) {
    const missing = unrolled();
    if (missing) throw new Problem({ status: 422, code: "refused", detail: t("unrolled"), input: missing.name });
    const inputs = { ...values };
    const ids = form.inputs.filter((input) => input.roll).map(({ name }) => [name, rolls[name].id]);
    try {
      await write({ what: form.title, path: target, body: { inputs, rolls: Object.fromEntries(ids), was }, signal });
      rolls = {};
      starting = inputs;
      resumed = false;
      if (form.edits) was = Object.values(inputs)[0];
    } catch (error) {
      noteRefusal(/** @type {Problem} */ (error));
      throw error;
    } finally {
      if (!signal.aborted) keep();
    }
  }

  /** Takes in what a refusal says has changed, so that the next try starts from there. @param {Problem} problem */
  function noteRefusal({ status, code, input, document }) {
    if (code === "field-changed") was = document.current;
    else if (input && (status === 409 || code === "bad-input")) delete rolls[input];
  }

  /** Follows a change of rulebook, and keeps what still has a place. */
  async function reload() {
    try {
      form = await get(table.pages + address);
    } catch (error) {
      if (/** @type {Problem} */ (error).status !== 404) throw error;
      notify(t("withdrawn", form));
      dialog.close();
      return;
    }
    const kept = stillFitting(form.inputs, typed());
    starting = startingValues(form.inputs);
    values = { ...starting, ...kept };
    dialog.paint();
  }

  /** @param {Input} input */
  function roller(input) {
    const rolled = rolls[input.name];
    const onclick = pressing(() => dialog.attempt(() => roll(input)));
    return input.roll && h("div.roller", {},
      h("output", {}, rolled && [showRoll(rolled.dice), showRerolls(rolled.rerolls)]),
      h("button", { type: "button", onclick }, icon("die"), rolled ? t("again") : t("roll", input)));
  }

  /** @param {Problem} [problem] */
  function fields(problem) {
    const conflict = problem?.code === "field-changed";
    return [
      form.description && h("p.help", {}, form.description),
      controls(form.inputs, values, conflict ? undefined : problem, roller),
      conflict && showConflict(form.inputs[0], problem.document.current),
      resumed && h("p.help.resumed", {}, t("resumed"), h("button", { type: "button", onclick: discard }, t("discard"))),
    ];
  }

  const dialog = openForm({ title: form.title, verb, fields, send, onEdit: keep, onDiscard: discard });
  table.events.addEventListener("rulebook", reload, { signal: dialog.signal });
  return dialog;
}

/** Describes a field's new value to its editor. @type {(input: Input, value: unknown) => import("./dom.js").View} */
function showConflict({ options = [] }, value) {
  /** @param {unknown} item */
  function words(item) {
    if (typeof item === "boolean") return t(item ? "yes" : "no");
    if (typeof item === "number") return showNumber(item);
    return options.find((option) => option.value === item)?.label ?? String(item ?? "");
  }
  return h("div.problem", { role: "alert" },
    h("p", {}, t("overtaken")),
    h("blockquote.rival", { dir: "auto" }, [value].flat().map(words).join(", ") || "–"));
}

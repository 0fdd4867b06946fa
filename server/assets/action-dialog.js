// An action's dialog, which asks for its inputs and sends it.
import { get, Problem, sheetOf } from "./api.js";
import { showRerolls, showRoll } from "./dice.js";
import { $, h } from "./dom.js";
import { dropDraft, readDraft, saveDraft } from "./drafts.js";
import { changedValues, controls, openForm, stillFitting } from "./form.js";
import { icon } from "./icon.js";
import { startingValues } from "./inputs.js";
import { showNumber } from "./numbers.js";
import { common, notify, pressing } from "./shell.js";
import * as targets from "./targets.js";
import { dotted } from "./text.js";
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

/** @type {(table: Table, address: string, form: Form, node: SheetNode) => import("./shell.js").Dialog} */
export function ask(table, address, form, { type, action, element = "" }) {
  const target = table.api + address;
  const acting = sheetOf(element);
  // A sheet's weapons share the last target of their action, and its healing has another.
  const memory = `${acting} ${action}`;
  form = targets.withTargets(table, form, acting);
  /** @type {Draft} */
  const draft = readDraft(target) ?? { typed: {}, rolls: {} };
  let { rolls } = draft;
  const fresh = () =>
    ({ ...startingValues(form.inputs), ...targets.lastTargets(form, memory), ...targets.markedTargets(form) });
  let starting = fresh();
  let values = { ...starting, ...stillFitting(form.inputs, draft.typed), ...targets.markedTargets(form) };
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
      targets.rememberTargets(table, form, memory, inputs);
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
      form = targets.withTargets(table, await get(table.pages + address), acting);
    } catch (error) {
      if (/** @type {Problem} */ (error).status !== 404) throw error;
      notify(t("withdrawn", form));
      dialog.close();
      return;
    }
    const kept = stillFitting(form.inputs, typed());
    starting = fresh();
    values = { ...starting, ...kept };
    dialog.paint();
  }

  function followRoster() {
    form = targets.withTargets(table, form, acting);
    Object.assign(starting, targets.offeredTargets(form, starting));
    Object.assign(values, targets.offeredTargets(form, values));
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
    /** @param {Input} input */
    const standIn = (input) =>
      (input.frameworks ? targets.targetList(table, input, values, problem?.input === input.name) : roller(input));
    return [
      form.description && h("p.help", {}, form.description),
      controls(form.inputs, values, conflict ? undefined : problem, standIn),
      conflict && showConflict(form.inputs[0], problem.document.current),
      resumed && h("p.help.resumed", {}, t("resumed"), h("button", { type: "button", onclick: discard }, t("discard"))),
    ];
  }

  const actor = acting !== table.element && table.roster.find(({ id }) => id === acting)?.name;
  const verb = type === "button" ? t("confirm") : common("save");
  const dialog = openForm({ title: dotted(actor, form.title), verb, fields, send, onEdit: keep, onDiscard: discard });
  targets.pickFromRoster(table, dialog, () => ({ form, values }));
  if (form.inputs.some(({ frameworks }) => frameworks)) {
    table.events.addEventListener("update", followRoster, { signal: dialog.signal });
  }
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

// An action's dialog, which asks for its inputs and sends it.
import { get, Problem, sheetOf } from "./api.js";
import { showRerolls, showRoll } from "./dice.js";
import { $, h } from "./dom.js";
import { dropDraft, readDraft, saveDraft } from "./drafts.js";
import { changedValues, controls, openForm, stillFitting } from "./form.js";
import { icon } from "./icon.js";
import { startingValues } from "./inputs.js";
import { showNumber } from "./numbers.js";
import { followOffers, isAsked } from "./offers.js";
import { common, notify, pressing, problemNote } from "./shell.js";
import * as targets from "./targets.js";
import { directionOf, dotted } from "./text.js";
import { phrases as sheetPhrases } from "./words/sheet.js";
import { phrases } from "./words/table.js";
import { write } from "./write.js";

const t = phrases("action");

/**
 * What a dialog leaves behind, so that closing it costs neither its typing nor its rolls.
 * @typedef {object} Draft
 * @property {Values} typed the values that differ from the form's own
 * @property {Record<string, Rolled>} rolls
 * @property {unknown} [was] what the field that is being edited held when the typing began
 */

/** Says whether a dialog would have anything in it. @param {Form} form */
export const hasQuestions = ({ description, inputs }) => Boolean(description) || inputs.some(isAsked);

/** @type {(table: Table, address: string, form: Form, node: SheetNode) => Dialog} */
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

  function edited() {
    keep();
    offers.refresh();
  }

  function discard() {
    // A control is set only when its value differs from the one last painted.
    dialog.paint();
    values = { ...starting };
    was = storedValue();
    resumed = false;
    keep();
    offers.renew();
    dialog.paint();
  }

  /** @param {Input} input */
  async function roll({ name }) {
    const what = `${form.title} · ${t("dice")}`;
    rolls[name] = await write({ what, path: `${target}/rolls`, body: { input: name }, signal: dialog.signal });
    edited();
    if (!unrolled()) $("footer .primary", dialog.element).focus();
  }
  const unrolled = () => form.inputs.find((input) => input.roll && !rolls[input.name]);
  const rollIDs = () =>
    Object.fromEntries(form.inputs.filter((input) => input.roll).map(({ name }) => [name, rolls[name]?.id]));

  /** @param {AbortSignal} signal */
  async function send(signal) {
    const missing = unrolled();
    if (missing) throw new Problem({ status: 422, code: "refused", detail: t("unrolled"), input: missing.name });
    if (!offers.problem) await offers.refresh();
    const inputs = { ...values };
    try {
      await write({ what: form.title, path: target, body: { inputs, rolls: rollIDs(), was }, signal });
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
    if (input) offers.renew();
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
    offers.renew();
    dialog.paint();
  }

  function followRoster() {
    form = targets.withTargets(table, form, acting);
    Object.assign(starting, targets.offeredTargets(form, starting));
    Object.assign(values, targets.offeredTargets(form, values));
    dialog.paint();
  }

  /** Play may have changed what the rulebook offers. */
  function followPlay() {
    if (form.inputs.some(({ frameworks }) => frameworks)) followRoster();
    offers.renew();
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
      controls(form.inputs.filter(isAsked), values, conflict ? undefined : problem, standIn),
      !problem && problemNote(offers.problem),
      conflict && showConflict(form.inputs[0], problem.document.current),
      resumed && h("p.help.resumed", {}, t("resumed"), h("button", { type: "button", onclick: discard }, t("discard"))),
    ];
  }

  const actor = acting !== table.element && table.roster.find(({ id }) => id === acting)?.name;
  const verb = type === "button" ? t("confirm") : common("save");
  const closed = new AbortController();
  const offers = followOffers({
    current: () => ({ address: target, steps: [form], values }),
    body: (inputs) => ({ inputs, rolls: rollIDs() }),
    paint: followRoster,
    signal: closed.signal,
  });
  offers.start();
  const dialog = openForm({ title: dotted(actor, form.title), verb, fields, send, onEdit: edited, onDiscard: discard });
  // The heading is all isolated values, which give no direction. The action's title does, whoever acts.
  dialog.element.dir = directionOf(form.title);
  dialog.signal.addEventListener("abort", () => closed.abort());
  targets.pickFromRoster(table, dialog, () => ({ form, values }));
  table.events.addEventListener("update", followPlay, { signal: dialog.signal });
  table.events.addEventListener("rulebook", reload, { signal: dialog.signal });
  return dialog;
}

/** Describes a field's new value to its editor. @type {(input: Input, value: unknown) => View} */
function showConflict({ options = [] }, value) {
  /** @param {unknown} item */
  function words(item) {
    if (typeof item === "boolean") return sheetPhrases("sheet")(item ? "yes" : "no");
    if (typeof item === "number") return showNumber(item);
    return options.find((option) => option.value === item)?.label ?? String(item ?? "");
  }
  return h("div.problem", { role: "alert" },
    h("p", {}, t("overtaken")),
    h("blockquote.rival", { dir: "auto" }, [value].flat().map(words).join(", ") || "–"));
}

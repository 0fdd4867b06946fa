// The creation wizard: what to make and where to start from, then one step for each section.
import { get, path, Problem } from "./api.js";
import { $, h, patch } from "./dom.js";
import { readDraft, saveDraft } from "./drafts.js";
import { alike, changedValues, stillFitting } from "./form.js";
import { control, focusRefused, startingValues } from "./inputs.js";
import { askOffer, followOffers, isAsked } from "./offers.js";
import { mostUnsearched, search } from "./search.js";
import { notify, pressing, problemNote, submitting, whileBusy } from "./shell.js";
import { roller, totalsOf } from "./wizard-rolls.js";
import { phrases } from "./words/tools.js";
import { watchWrites, write } from "./write.js";

const t = phrases("wizard");

/**
 * All that has been chosen and typed. Step 0 is the start.
 * @typedef {{kind: string, preset?: string, typed: Values, step: number, shared: boolean}
 *   & import("./wizard-rolls.js").Placing} Draft
 */

/** @type {Input} */
const sharing = { name: "shared", kind: "boolean", label: t("shared"), description: t("sharedHelp") };

/** @returns {Draft} */
const blankDraft = () => ({ kind: "", typed: {}, step: 0, shared: false });

/** @type {(host: HTMLElement, table: Table, signal: AbortSignal) => Promise<void>} */
export async function show(host, table, signal) {
  const target = `${table.api}/elements`;
  /** @type {Draft} */
  let draft = readDraft(target) ?? blankDraft();
  let saved = structuredClone(draft);
  /** @type {Wizard} */
  let wizard;
  /** What the inputs hold by their defaults and the preset. @type {Values} */
  let starting = {};
  let values = starting;
  /** What the lists at the start hold. The draft takes the kind once its wizard has come. */
  const choices = { kind: draft.kind, search: "" };
  /** @type {Problem[]} */
  let problems = [];
  const kinds = () => table.rulebook?.kinds ?? [];
  const address = () => table.api + path`/frameworks/${draft.kind}`;
  const totals = () => totalsOf(wizard, draft, wizard.presets.find(({ id }) => id === draft.preset)?.values);
  /** @param {Values} given */
  const request = (given) => ({ preset: draft.preset, ...totals().request(given) });
  const offers = followOffers({
    current: () => ({ address: address(), steps: wizard.steps, values }), body: request, paint, signal,
  });

  function changed() {
    keep();
    offers.refresh();
  }

  /** Saving what has not changed would make a draft that has been sent look new. */
  function keep() {
    draft.typed = changedValues(values, starting);
    if (alike(draft, saved)) return;
    saved = structuredClone(draft);
    saveDraft(target, draft);
  }

  /** Fetches the chosen kind's wizard. What the draft has for that kind is kept, if it still has a place. */
  async function load() {
    if (!kinds().some(({ id }) => id === choices.kind)) choices.kind = kinds()[0]?.id;
    const { kind } = choices;
    const fetched = await get(table.pages + path`/frameworks/${kind}`);
    if (kind !== choices.kind) return;
    wizard = fetched;
    if (kind !== draft.kind) draft = { ...blankDraft(), kind, shared: wizard.shared };
    draft.step = Math.min(draft.step, wizard.steps.length);
    startFrom(wizard.presets.find(({ id }) => id === draft.preset), draft.typed);
  }

  /** @type {(preset?: Preset, typed?: Values) => void} */
  function startFrom(preset, typed = {}) {
    const inputs = wizard.steps.flatMap((step) => step.inputs);
    starting = startingValues(inputs);
    for (const name in starting) starting[name] = preset?.values[name] ?? starting[name];
    if (preset?.id !== draft.preset) Object.assign(draft, { swapped: undefined, rolled: undefined });
    for (const input of inputs) {
      if (input.computed) input.options = undefined;
    }
    draft.preset = preset?.id;
    values = { ...starting, ...stillFitting(inputs, typed) };
    problems = [];
    paint();
    offers.renew();
  }

  /** Rolls one after another, so that the log has them in order. @param {Input[]} inputs */
  async function roll(inputs) {
    const rolledFor = wizard;
    problems = [];
    for (const { name, label } of inputs) {
      const source = totals().sourceOf(name);
      rolledFor.rolls[source] = await write({ what: label, path: `${address()}/rolls`, body: { input: source } });
      if (wizard !== rolledFor || signal.aborted) return;
      draft.rolled = [...new Set(draft.rolled).add(source)];
      changed();
      paint();
    }
  }

  /** @param {number} step */
  function go(step) {
    draft.step = step;
    keep();
    paint();
    $("h3", host).focus();
  }

  /** A constructor's refusal stays in view, since what it is about may be some steps back. */
  function back() {
    problems = problems.filter((problem) => !problem.input);
    go(wizard.steps.slice(0, draft.step - 1).findLastIndex(asksAnything) + 1);
  }

  /** A step whose inputs all have no options is passed over. @param {Form} step */
  const asksAnything = ({ inputs }) => inputs.some(isAsked);
  /** Gives the step that follows, or 0 after the last. @param {number} step */
  const stepAfter = (step) => wizard.steps.findIndex((each, i) => i >= step && asksAnything(each)) + 1;

  /** Says which step asks for a problem's input, or 0 if none does. @param {Problem} problem */
  const stepOf = ({ input }) => wizard.steps.findIndex(({ inputs }) => inputs.some(({ name }) => name === input)) + 1;

  /** Finds the problems, and the first step whose summary refuses, or 0. */
  async function check() {
    await offers.refresh();
    const offer = await askOffer(address(), request(values));
    const refusing = wizard.steps.findIndex(({ summary }) => summary && offer.summaries[summary.id]?.refused) + 1;
    if (offer.problems.some(({ code }) => code === "roll-gone")) await load();
    return { found: offer.problems.map((said) => new Problem(said)), refusing };
  }

  async function create() {
    const body = { framework: draft.kind, ...request(values), readers: draft.shared ? "all" : undefined };
    const { id } = await write({ what: t("creating", wizard), path: target, body });
    if (readDraft(target)) notify(t("editedMeanwhile"));
    if (!signal.aborted) location.hash = `sheet/${id}`;
  }

  /** @param {boolean} finish */
  async function advance(finish) {
    const { step } = draft;
    const focused = document.activeElement;
    let refused = 0;
    try {
      const { found, refusing } = step > 0 || finish ? await check() : { found: [], refusing: 0 };
      if (draft.step !== step || signal.aborted) return;
      problems = found.filter((problem) => finish || (stepOf(problem) > 0 && stepOf(problem) <= step));
      refused = finish || refusing <= step ? refusing : 0;
      if (finish && !problems.length && !refused) return await create();
    } catch (error) {
      if (signal.aborted) throw error;
      problems = [/** @type {Problem} */ (error)];
    }
    const next = problems.length ? stepOf(problems[0]) || step : refused || stepAfter(step) || step;
    // One who went on to another control while the answer was on its way may be typing there.
    const hasMovedOn = document.activeElement !== focused && host.contains(document.activeElement);
    if (next === step && hasMovedOn) return paint();
    go(next);
    focusRefused(host);
  }

  /** @param {Preset} [preset] */
  const tile = (preset) => h("label.tile", { key: preset ? `preset ${preset.id}` : "blank" },
    h("input", {
      type: "radio", name: "preset", checked: preset?.id === draft.preset, onchange: () => startFrom(preset),
    }),
    h("strong", {}, preset?.name ?? t("blank")),
    preset?.description && h("small", {}, preset.description));

  function start() {
    const { presets } = wizard;
    const options = kinds().map(({ id, name }) => ({ value: id, label: name }));
    const matching = new Set(search(presets, ({ name }) => name, choices.search));
    const found = presets.filter((preset) => preset.id === draft.preset || matching.has(preset));
    const kindList = control({ name: "kind", kind: "choice", label: t("kind"), options }, choices);
    const searchBox = control({ name: "search", kind: "text", label: t("find") }, choices);
    return [
      options.length > 1 && h("div", { onchange: () => load().then(keep) }, kindList),
      presets.length > mostUnsearched && h("div", { oninput: paint }, searchBox),
      presets.length > 0 && h("fieldset.input", { key: draft.kind },
        h("legend", {}, t("from")),
        h("div.tiles", {}, tile(), found.map(tile))),
    ];
  }

  /** @param {any} event */
  const finishNow = (event) => whileBusy(event.target.form, () => advance(true));

  /** @param {Input[]} inputs */
  function controls(inputs) {
    const placed = totals();
    const unrolled = inputs.filter((input) => input.roll && placed.held(input.name).total === undefined);
    const swapped = () => {
      changed();
      paint();
    };
    return [
      unrolled.length > 1 && h("button", { type: "button", onclick: pressing(() => roll(unrolled)) }, t("rollAll")),
      inputs.filter(isAsked).map((input) => {
        const problem = problems.find((each) => each.input === input.name);
        return control(input, values, problem, input.roll && roller(input, inputs, placed, { roll, changed: swapped }));
      }),
    ];
  }

  /** The place is always there, so that a screen reader hears what comes into it. @param {Form["summary"]} summary */
  function showSummary(summary) {
    const { text, refused } = (summary && offers.summaries[summary.id]) ?? {};
    const said = text && h(refused ? "p.problem" : "p", { dir: "auto" }, text);
    return summary && h("div.summary", { role: "status" }, said);
  }

  function paint() {
    const { preset, step } = draft;
    /** @type {Form[]} */
    const steps = [{ title: t("start"), description: wizard.description, inputs: [] }, ...wizard.steps];
    const { title, description, inputs, summary } = steps[step];
    const last = stepAfter(step) === 0;
    const mayFinish = last || (preset && step === 0);
    const elsewhere = problems.filter((problem) => !inputs.filter(isAsked).some(({ name }) => name === problem.input));
    const handlers = { onsubmit: submitting(() => advance(last)), oninput: changed, onchange: changed };
    patch(host, h("form.card.stack.wizard", { novalidate: true, ...handlers },
      h("h2", {}, wizard.name),
      h("ol.steps", {}, steps.map((each, i) =>
        h("li", { "aria-current": i === step && "step", "data-done": i < step }, h("span", {}, each.title)))),
      h("h3", { tabindex: -1 }, title),
      description && h("p.help", {}, description),
      step === 0 && start(),
      h("div.inputs", { key: step }, controls(inputs)),
      showSummary(summary),
      mayFinish && control(sharing, draft),
      elsewhere.map((problem) => problemNote(problem)),
      problems.length === 0 && problemNote(offers.problem),
      h("footer", {},
        h("button.primary", {}, last ? t("create") : t("next")),
        mayFinish && !last && h("button", { type: "button", onclick: finishNow }, t("create")),
        step > 0 && h("button", { type: "button", onclick: back }, t("back")))));
  }

  /** A creation from an earlier visit has turned out to be done, and must not be offered again. */
  function startOver() {
    draft = blankDraft();
    load();
  }

  const shownAt = Date.now();
  watchWrites(({ path: written, outcome, started }) => {
    if (written === target && outcome === "done" && started < shownAt && !readDraft(target)) startOver();
  }, signal);
  table.events.addEventListener("rulebook", load, { signal });
  await load();
}

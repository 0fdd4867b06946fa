// The creation wizard: what to make and where to start from, then one step for each section.
import { get, path, Problem, request } from "./api.js";
import { $, h, patch } from "./dom.js";
import { readDraft, saveDraft } from "./drafts.js";
import { alike, changedValues, stillFitting } from "./form.js";
import { control, focusRefused, startingValues } from "./inputs.js";
import { notify, problemNote, submitting, whileBusy } from "./shell.js";
import { phrases } from "./words/table.js";
import { watchWrites, write } from "./write.js";

const t = phrases("wizard");

/** More presets than this come with a search box. */
const fewPresets = 12;

/**
 * All that has been chosen and typed. Step 0 is the start.
 * @typedef {{kind: string, preset?: string, typed: Record<string, unknown>, step: number, shared: boolean}} Draft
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
  /** What the inputs hold by their defaults and the preset. @type {Record<string, unknown>} */
  let starting = {};
  let values = starting;
  /** What the lists at the start hold. The draft takes the kind once its wizard has come. */
  const choices = { kind: draft.kind, search: "" };
  /** @type {Problem[]} */
  let problems = [];
  const kinds = () => table.rulebook?.kinds ?? [];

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

  /** @type {(preset?: Preset, typed?: Record<string, unknown>) => void} */
  function startFrom(preset, typed = {}) {
    const inputs = wizard.steps.flatMap((step) => step.inputs);
    starting = startingValues(inputs);
    for (const name in starting) starting[name] = preset?.values[name] ?? starting[name];
    draft.preset = preset?.id;
    values = { ...starting, ...stillFitting(inputs, typed) };
    problems = [];
    paint();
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
    go(draft.step - 1);
  }

  /** Says which step asks for a problem's input, or 0 if none does. @param {Problem} problem */
  const stepOf = ({ input }) => wizard.steps.findIndex(({ inputs }) => inputs.some(({ name }) => name === input)) + 1;

  /** @returns {Promise<Problem[]>} */
  async function check() {
    const address = table.pages + path`/frameworks/${draft.kind}/check`;
    const verdict = await request("POST", address, { preset: draft.preset, parameters: values });
    return verdict.problems.map((/** @type {import("./api.js").Said} */ said) => new Problem(said));
  }

  async function create() {
    const { kind, preset, shared } = draft;
    const body = { framework: kind, preset, parameters: values, readers: shared ? "all" : undefined };
    const { id } = await write({ what: t("creating", wizard), path: target, body });
    if (readDraft(target)) notify(t("editedMeanwhile"));
    if (!signal.aborted) location.hash = `sheet/${id}`;
  }

  /** @param {boolean} finish */
  async function advance(finish) {
    const { step } = draft;
    try {
      const found = step > 0 || finish ? await check() : [];
      if (draft.step !== step || signal.aborted) return;
      problems = found.filter((problem) => finish || stepOf(problem) === step);
      if (finish && !problems.length) return await create();
    } catch (error) {
      if (signal.aborted) throw error;
      problems = [/** @type {Problem} */ (error)];
    }
    go(problems.length ? stepOf(problems[0]) || step : step + 1);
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
    const search = choices.search.trim().toLowerCase();
    const found = presets.filter(({ id, name }) => id === draft.preset || name.toLowerCase().includes(search));
    const kindList = control({ name: "kind", kind: "choice", label: t("kind"), options }, choices);
    const searchBox = control({ name: "search", kind: "text", label: t("find") }, choices);
    return [
      options.length > 1 && h("div", { onchange: () => load().then(keep) }, kindList),
      presets.length > fewPresets && h("div", { oninput: paint }, searchBox),
      presets.length > 0 && h("fieldset.input", { key: draft.kind },
        h("legend", {}, t("from")),
        h("div.tiles", {}, tile(), found.map(tile))),
    ];
  }

  /** @param {any} event */
  const finishNow = (event) => whileBusy(event.target.form, () => advance(true));

  function paint() {
    const { preset, step } = draft;
    const steps = [{ title: t("start"), description: wizard.description, inputs: [] }, ...wizard.steps];
    const { title, description, inputs } = steps[step];
    const last = step === steps.length - 1;
    const mayFinish = last || (preset && step === 0);
    const elsewhere = problems.filter((problem) => !inputs.some(({ name }) => name === problem.input));
    const handlers = { onsubmit: submitting(() => advance(last)), oninput: keep, onchange: keep };
    patch(host, h("form.card.stack.wizard", { novalidate: true, ...handlers },
      h("h2", {}, wizard.name),
      h("ol.steps", {}, steps.map((each, i) =>
        h("li", { "aria-current": i === step && "step", "data-done": i < step }, h("span", {}, each.title)))),
      h("h3", { tabindex: -1 }, title),
      description && h("p.help", {}, description),
      step === 0 && start(),
      h("div.inputs", { key: step }, inputs.map((input) =>
        control(input, values, problems.find((problem) => problem.input === input.name)))),
      mayFinish && control(sharing, draft),
      elsewhere.map((problem) => problemNote(problem)),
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

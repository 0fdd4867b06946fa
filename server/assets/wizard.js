// The creation wizard: what to make and where to start from, then one step for each section.
import { get, path, post, Problem, request } from "./api.js";
import { $, h, patch } from "./dom.js";
import { control, focusRefused, startingValues } from "./inputs.js";
import { problemNote, submitting } from "./shell.js";
import { phrases } from "./words/table.js";

const t = phrases("wizard");

/** More presets than this come with a search box. */
const fewPresets = 12;

/**
 * What has been chosen and typed. It outlives a look at another sheet. Step 0 is the start.
 * @type {{bundle: string, kind: string, wizard: Wizard, preset?: Preset, values: Record<string, unknown>, step: number} | undefined}
 */
let draft;

/** @type {(host: HTMLElement, table: Table, signal: AbortSignal) => Promise<void>} */
export async function show(host, table, signal) {
  let kinds = table.rulebook?.kinds ?? [];
  const choices = { kind: draft?.kind ?? "", shared: false, search: "" };
  /** @type {Problem[]} */
  let problems = [];
  const address = () => table.pages + path`/frameworks/${choices.kind}`;

  /** Fetches the wizard. After a change of rulebook, what still has a place in it is kept. */
  async function load() {
    kinds = table.rulebook?.kinds ?? [];
    if (!kinds.some(({ id }) => id === choices.kind)) choices.kind = kinds[0]?.id;
    const [{ kind }, { bundle }] = [choices, table.campaign];
    /** @type {Wizard} */
    const wizard = await get(address());
    if (kind !== choices.kind) return;
    const old = draft?.kind === kind ? draft : undefined;
    draft = { bundle, kind, wizard, values: {}, step: Math.min(old?.step ?? 0, wizard.steps.length) };
    startFrom(wizard.presets.find(({ id }) => id === old?.preset?.id), old?.values);
  }

  /** @type {(preset?: Preset, typed?: Record<string, unknown>) => void} */
  function startFrom(preset, typed) {
    if (!draft) return;
    const values = startingValues(draft.wizard.steps.flatMap((step) => step.inputs));
    for (const name in values) values[name] = typed?.[name] ?? preset?.values[name] ?? values[name];
    Object.assign(draft, { preset, values });
    problems = [];
    paint();
  }

  /** @param {number} step */
  function go(step, forward = true) {
    if (!draft) return;
    draft.step = step;
    paint();
    $("h3", host).focus();
    if (forward) focusRefused(host);
  }

  /** A constructor's refusal stays in view, since what it is about may be some steps back. @param {number} step */
  function back(step) {
    problems = problems.filter((problem) => !problem.input);
    go(step, false);
  }

  /** @param {boolean} finish */
  async function advance(finish) {
    if (!draft) return;
    const { kind, wizard, preset, values, step } = draft;
    const creation = { preset: preset?.id, parameters: values };
    /** @param {Problem} problem */
    const stepOf = (problem) => wizard.steps.findIndex(({ inputs }) => inputs.some((input) => input.name === problem.input)) + 1;
    try {
      /** @type {ConstructorParameters<typeof Problem>[0][]} */
      const found = step || finish ? (await request("POST", `${address()}/check`, creation)).problems : [];
      problems = found.map((each) => new Problem(each)).filter((problem) => finish || stepOf(problem) === step);
      if (draft?.step !== step) return;
      if (problems.length || !finish) return go(problems.length ? stepOf(problems[0]) : step + 1);
      const { id } = await post(`${table.api}/elements`, { ...creation, framework: kind, readers: choices.shared ? "all" : undefined });
      draft = undefined;
      location.hash = `sheet/${id}`;
    } catch (error) {
      problems = [/** @type {Problem} */ (error)];
      go(stepOf(problems[0]) || step);
    }
  }

  /** @type {(presets: Preset[], chosen?: Preset) => import("./dom.js").Content} */
  function start(presets, chosen) {
    const options = kinds.map(({ id, name }) => ({ value: id, label: name }));
    const search = choices.search.trim().toLowerCase();
    /** @param {Preset} [preset] */
    const tile = (preset) => h("label.tile", { key: preset ? `preset ${preset.id}` : "blank" },
      h("input", { type: "radio", name: "preset", checked: preset === chosen, onchange: () => startFrom(preset) }),
      h("strong", {}, preset?.name ?? t("blank")), preset?.description && h("small", {}, preset.description));
    return [
      kinds.length > 1 && h("div", { onchange: load }, control({ name: "kind", kind: "choice", label: t("kind"), options }, choices)),
      presets.length > fewPresets && h("div", { oninput: paint }, control({ name: "search", kind: "text", label: t("find") }, choices)),
      presets.length > 0 && h("fieldset.input", { key: choices.kind }, h("legend", {}, t("from")),
        h("div.tiles", {}, tile(), presets.filter((preset) => preset === chosen || preset.name.toLowerCase().includes(search)).map(tile))),
    ];
  }

  function paint() {
    if (!draft) return;
    const { wizard, preset, values, step } = draft;
    const steps = [{ title: t("start"), description: wizard.description, inputs: [] }, ...wizard.steps];
    const { title, description, inputs } = steps[step];
    const last = step === steps.length - 1;
    const mayFinish = last || (preset && step === 0);
    patch(host, h("form.card.stack.wizard", { novalidate: true, onsubmit: submitting(() => advance(last)) },
      h("h2", {}, wizard.name),
      h("ol.steps", {}, steps.map((each, i) => h("li", { "aria-current": i === step && "step", "data-done": i < step }, h("span", {}, each.title)))),
      h("h3", { tabindex: -1 }, title),
      description && h("p.help", {}, description),
      step === 0 && start(wizard.presets, preset),
      h("div.inputs", { key: step }, inputs.map((input) => control(input, values, problems.find((problem) => problem.input === input.name)))),
      mayFinish && control({ name: "shared", kind: "boolean", label: t("shared"), description: t("sharedHelp") }, choices),
      problems.filter((problem) => !inputs.some((input) => input.name === problem.input)).map((problem) => problemNote(problem)),
      h("footer", {},
        h("button.primary", {}, last ? t("create") : t("next")),
        mayFinish && !last && h("button", { type: "button", onclick: () => advance(true) }, t("create")),
        step > 0 && h("button", { type: "button", onclick: () => back(step - 1) }, t("back")))));
  }

  table.events.addEventListener("update", () => draft && draft.bundle !== table.campaign.bundle && load(), { signal });
  if (draft?.bundle === table.campaign.bundle) paint();
  else await load();
}

// Runs an action, through its dialog if it has one.
import { get, path, post, Problem } from "./api.js";
import { showRerolls, showRoll } from "./dice.js";
import { $, h } from "./dom.js";
import { icon } from "./icon.js";
import { control, focusRefused, startingValues } from "./inputs.js";
import { common, openDialog, problemNote, submitting } from "./shell.js";
import { phrases } from "./words/table.js";

const t = phrases("action");

/**
 * The rolls that each action has not spent, by input. Closing a dialog does not cost its roll.
 * @type {Map<string, Map<string, Rolled>>}
 */
const unspent = new Map();
let opening = false;

/** @type {(table: Table, node: SheetNode) => Promise<void>} */
export async function act(table, node) {
  const address = path`/elements/${node.element}/actions/${node.action}`;
  if (!node.asks) return post(table.api + address);
  if (opening) return;
  opening = true;
  const form = await get(table.pages + address).finally(() => (opening = false));
  ask(table.api + address, form, node.type === "button" ? t("confirm") : common("save"));
}

/** @type {(address: string, form: Form, verb: string) => void} */
function ask(address, { title, description, inputs }, verb) {
  const values = startingValues(inputs);
  const rolls = unspent.get(address) ?? new Map();
  unspent.set(address, rolls);
  /** @type {Problem | undefined} */
  let problem;

  /** @param {() => Promise<void>} work */
  async function attempt(work) {
    problem = await work().then(() => undefined, (error) => error);
    if (problem?.input && (problem.status === 409 || problem.code === "bad-input")) rolls.delete(problem.input);
    if (problem && dialog.signal.aborted) throw problem;
    dialog.paint();
    focusRefused(dialog.element);
  }

  /** @param {Input} input */
  const roll = ({ name }) => attempt(async () => {
    rolls.set(name, await post(`${address}/rolls`, { input: name }));
    if (!unrolled()) $("footer .primary", dialog.element).focus();
  });
  const unrolled = () => inputs.find((input) => input.roll && !rolls.has(input.name));

  const submit = () => attempt(async () => {
    const missing = unrolled();
    if (missing) throw new Problem({ status: 422, code: "refused", detail: t("unrolled"), input: missing.name });
    await post(address, { inputs: values, rolls: Object.fromEntries([...rolls].map(([name, { id }]) => [name, id])) });
    rolls.clear();
    dialog.close();
  });

  /** @param {Input} input */
  function roller(input) {
    const rolled = rolls.get(input.name);
    return h("div.roller", {},
      h("output", {}, rolled && [showRoll(rolled.dice), showRerolls(rolled.rerolls)]),
      h("button", { type: "button", onclick: () => roll(input) }, icon("die"), rolled ? t("again") : t("roll", input)));
  }

  const dialog = openDialog(title, () => h("form.stack", { novalidate: true, onsubmit: submitting(submit) },
    description && h("p.help", {}, description),
    inputs.map((input) => control(input, values, problem?.input === input.name ? problem : undefined, input.roll && roller(input))),
    !inputs.some((input) => input.name === problem?.input) && problemNote(problem),
    h("footer", {},
      h("button.primary", {}, verb),
      h("button", { type: "button", onclick: () => dialog.close() }, common("cancel")))));
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
}

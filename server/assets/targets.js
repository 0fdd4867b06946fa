// Picks the sheets that an action is aimed at. They come from the roster, and so follow play while a dialog is open.
// A target starts as those that are marked in the roster, or else as the last ones of the same action.
import { $, h, viewCache } from "./dom.js";
import { inOrder } from "./order.js";
import { load, store } from "./storage.js";
import { showVitals } from "./vitals.js";
import { phrases } from "./words/table.js";

const t = phrases("targets");
const cachedVitals = viewCache();

/** The ids that are marked for the next action, the latest last. @type {Set<string>} */
const marked = new Set();
/**
 * Gives the open dialog's input that a tap on the roster fills.
 * @type {(() => {input: Input, values: Values}) | undefined}
 */
let picking;

/** @type {(input: Input, values: Values) => string[]} */
const held = ({ name }, values) => [values[name] ?? []].flat();

/** @type {(input: Input, id: string) => boolean} */
const offers = ({ options = [] }, id) => options.some(({ value }) => value === id);

/** Makes an input's value of the last ids that it has room for. @type {(input: Input, ids: string[]) => unknown} */
function valueOf(input, ids) {
  const offered = ids.filter((id) => offers(input, id));
  return input.kind === "choices" ? offered.slice(-(input.max ?? Infinity)) : offered.at(-1);
}

/** @param {Form} form */
const targetsOf = ({ inputs }) => inputs.filter((input) => input.frameworks);

/** @param {Table} table */
const repaint = (table) => table.events.dispatchEvent(new Event("repaint"));

/**
 * Says whether a row of the roster is aimed at, or nothing if it cannot be just now.
 * @type {(table: Table, item: RosterItem) => boolean | undefined}
 */
export function aimAt({ rulebook }, { id, framework }) {
  if (!picking) return rulebook?.targets.includes(framework) ? marked.has(id) : undefined;
  const { input, values } = picking();
  return offers(input, id) ? held(input, values).includes(id) : undefined;
}

/** @type {(table: Table, id: string) => void} */
export function toggleMark(table, id) {
  if (!marked.delete(id)) marked.add(id);
  repaint(table);
}

/**
 * Gives each target of a form its options from the roster, the likeliest first.
 * @type {(table: Table, form: Form, acting: string) => Form}
 */
export function withTargets(table, form, acting) {
  const fighting = new Set(inOrder(table, "sheets"));
  const ownKind = table.roster.find(({ id }) => id === acting)?.framework;
  /** @type {((item: RosterItem) => boolean)[]} */
  const drawbacks = [({ id }) => id === acting, ({ id }) => !fighting.has(id), (item) => item.framework === ownKind];
  /** @type {(a: RosterItem, b: RosterItem) => number} */
  const likelier = (a, b) => drawbacks.map((has) => Number(has(a)) - Number(has(b))).find(Boolean) ?? 0;
  const inputs = form.inputs.map((input) => {
    if (input.computed) return amongSheets(table, input);
    if (!input.frameworks) return input;
    const items = table.roster.filter(({ framework }) => input.frameworks?.includes(framework));
    const options = items.toSorted(likelier).map(({ id, name }) => ({ value: id, label: name }));
    return { ...input, options };
  });
  return { ...form, inputs };
}

/**
 * Makes a target of an input whose function offers sheets alone. They keep the function's order.
 * @type {(table: Table, input: Input) => Input}
 */
function amongSheets({ roster }, input) {
  const ids = new Set(roster.map(({ id }) => id));
  const areSheets = input.options?.length && input.options.every(({ value }) => ids.has(/** @type {string} */ (value)));
  return { ...input, frameworks: areSheets ? [] : undefined };
}

/** Keeps the targets that are still offered. @type {(form: Form, values: Values) => Values} */
export const offeredTargets = (form, values) =>
  Object.fromEntries(targetsOf(form).map((input) => [input.name, valueOf(input, held(input, values))]));

/** Shares the marked sheets out among a form's targets. @type {(form: Form) => Values} */
export function markedTargets(form) {
  /** @type {Values} */
  const values = {};
  let left = [...marked];
  for (const input of targetsOf(form)) {
    if (!left.some((id) => offers(input, id))) continue;
    values[input.name] = valueOf(input, left);
    left = left.filter((id) => !held(input, values).includes(id));
  }
  return values;
}

/** @type {(form: Form, memory: string) => Values} */
export const lastTargets = (form, memory) => offeredTargets(form, load(localStorage, `targets ${memory}`) ?? {});

/**
 * Notes the targets of an action that has been done, which spends the marks.
 * @type {(table: Table, form: Form, memory: string, values: Values) => void}
 */
export function rememberTargets(table, form, memory, values) {
  if (targetsOf(form).length === 0) return;
  store(localStorage, `targets ${memory}`, offeredTargets(form, values));
  marked.clear();
  repaint(table);
}

/** @type {(input: Input, values: Values) => boolean} */
const isFull = (input, values) => input.kind === "choices" && held(input, values).length >= (input.max ?? Infinity);

/** @type {(input: Input, values: Values, id: string) => void} */
function pick(input, values, id) {
  const ids = held(input, values);
  if (input.kind === "choices" && ids.includes(id)) values[input.name] = ids.filter((each) => each !== id);
  else if (offers(input, id) && !isFull(input, values)) values[input.name] = valueOf(input, [...ids, id]);
}

/**
 * Describes a target's list.
 * @type {(table: Table, input: Input, values: Values, isRefused: boolean) => Content}
 */
export function targetList({ roster }, input, values, isRefused) {
  const { name, kind, options = [] } = input;
  const items = options.flatMap(({ value }) => roster.find(({ id }) => id === value) ?? []);
  if (items.length === 0) return h("p.none", {}, t("none"));
  const type = kind === "choices" ? "checkbox" : "radio";
  return h("div.targets", {}, items.map((item) => {
    const { id } = item;
    const checked = held(input, values).includes(id);
    const disabled = !checked && isFull(input, values);
    const onchange = () => pick(input, values, id);
    return h("label.chip.target", { key: id },
      h("input", { name, type, checked, disabled, onchange, "aria-invalid": isRefused }),
      cachedVitals(item, [], () => h("span.entrant", {}, showVitals(item))));
  }));
}

/** @type {(element: Element, click: MouseEvent) => boolean} */
function isUnder(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= clientX && clientX < right && top <= clientY && clientY < bottom;
}

/**
 * Lets a tap on the roster fill a dialog's first target. All that lies beside a modal dialog is inert, so the
 * dialog gets the click, and the row is found by its place.
 * @param {Table} table
 * @param {Dialog} dialog
 * @param {() => {form: Form, values: Values}} current
 */
export function pickFromRoster(table, dialog, current) {
  const [first] = targetsOf(current().form);
  if (!first) return;
  const own = () => ({ input: targetsOf(current().form)[0] ?? first, values: current().values });
  picking = own;
  dialog.element.classList.add("aiming");
  const showChosen = () =>
    dialog.element.querySelector(".target :checked")?.parentElement?.scrollIntoView({ block: "nearest" });
  showChosen();
  dialog.element.addEventListener("change", () => {
    dialog.paint();
    repaint(table);
  });
  dialog.element.addEventListener("click", (click) => {
    if (click.target !== dialog.element || isUnder(dialog.element, click) || !isUnder($(".party"), click)) return;
    const row = [...document.querySelectorAll(".party [data-sheet]")].find((each) => isUnder(each, click));
    if (!row) return;
    pick(own().input, own().values, row.getAttribute("data-sheet") ?? "");
    $("form", dialog.element).dispatchEvent(new Event("change", { bubbles: true }));
    showChosen();
    $("footer .primary", dialog.element).focus();
  });
  dialog.signal.addEventListener("abort", () => {
    if (picking === own) picking = undefined;
    repaint(table);
  });
  repaint(table);
}

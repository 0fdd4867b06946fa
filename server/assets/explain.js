// How a derived value was reached. A derived value that it read opens in turn.
import { get, path } from "./api.js";
import { h } from "./dom.js";
import { secretMark } from "./secret.js";
import { openDialog } from "./shell.js";
import { showValue } from "./value.js";
import { phrases } from "./words/sheet.js";

/** @typedef {{element?: string, derived?: string}} Field */

const t = phrases("explain");

/** @type {(table: Table, field: Field) => Promise<Dialog>} */
export async function open(table, field) {
  /** @type {(of: Field) => Promise<Explanation>} */
  const load = ({ element, derived }) => get(table.pages + path`/elements/${element}/fields/${derived}`);
  /** @type {Map<object, Explanation>} */
  const opened = new Map();

  /** @param {Field} read */
  async function toggle(read) {
    if (!opened.delete(read)) opened.set(read, await load(read));
    dialog.paint();
  }

  /** @type {(read: Explanation["steps"][number]["reads"][number]) => Content} */
  function showRead(read) {
    const attributes = { "aria-expanded": opened.has(read), title: t("how", read), onclick: () => toggle(read) };
    const value = read.derived ? h("button.derived", attributes, showValue(read.value)) : showValue(read.value);
    const label = h("span", {}, read.label, secretMark(read.secret));
    return h("li", {}, h("div.sum", {}, label, value), working(opened.get(read)));
  }

  /** @type {(of?: Explanation) => Content} */
  const working = (of) => of && h("ol.working", {},
    h("li", {}, h("div.sum", {}, h("span", {}, t("stored")), showValue(of.stored))),
    of.steps.map((step) => h("li", {},
      h("ul", {}, step.reads.map(showRead), step.partial && h("li.none", {}, t("partial"))),
      h("div.sum.result", {}, h("span", {}, step.name), showValue(step.result)))));

  let explanation = await load(field);
  const dialog = openDialog(explanation.label, () => [secretMark(explanation.secret), working(explanation)]);

  /** A new rulebook may work the field out otherwise, or have it no longer. */
  async function refresh() {
    const fresh = await load(field).catch(() => undefined);
    if (!fresh) return dialog.close();
    explanation = fresh;
    opened.clear();
    dialog.paint();
  }

  table.events.addEventListener("rulebook", refresh, { signal: dialog.signal });
  return dialog;
}

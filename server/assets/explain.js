// How a derived value was reached. A derived value that it read opens in turn.
import { get, path } from "./api.js";
import { h } from "./dom.js";
import { showValue } from "./sheet.js";
import { openDialog } from "./shell.js";
import { phrases } from "./words/sheet.js";

const t = phrases("explain");

/** @type {(table: Table, field: {element?: string, derived?: string}) => Promise<ReturnType<typeof openDialog>>} */
export async function open(table, field) {
  /** @type {(of: typeof field) => Promise<Explanation>} */
  const load = ({ element, derived }) => get(table.pages + path`/elements/${element}/fields/${derived}`);
  /** @type {Map<object, Explanation>} */
  const opened = new Map();

  /** @param {typeof field} read */
  async function toggle(read) {
    if (!opened.delete(read)) opened.set(read, await load(read));
    dialog.paint();
  }

  /** @type {(explanation?: Explanation) => import("./dom.js").Content} */
  const working = (explanation) => explanation && h("ol.working", {},
    h("li", {}, h("div.sum", {}, h("span", {}, t("stored")), showValue(explanation.stored))),
    explanation.steps.map((step) => h("li", {},
      h("ul", {}, step.reads.map((read) => h("li", {},
        h("div.sum", {}, h("span", {}, read.label), read.derived
          ? h("button.derived", { "aria-expanded": opened.has(read), title: t("how", read), onclick: () => toggle(read) }, showValue(read.value))
          : showValue(read.value)),
        working(opened.get(read))))),
      h("div.sum.result", {}, h("span", {}, step.name), showValue(step.result)))));

  const explanation = await load(field);
  const dialog = openDialog(explanation.label, () => working(explanation));
  return dialog;
}

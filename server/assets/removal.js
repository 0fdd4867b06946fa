// Removes a sheet, and lists the removed ones for a GM to bring back.
import { get, path } from "./api.js";
import { h, patch } from "./dom.js";
import { openForm } from "./form.js";
import { namedRow, pressing } from "./shell.js";
import { phrases } from "./words/tools.js";
import { write } from "./write.js";

const t = phrases("removal");

/** @type {(table: Table, element: RosterItem) => Dialog} */
export function open(table, element) {
  const what = t("removing", element);
  async function send() {
    // Were it left open, the dialog would close as the sheet goes, which would read as cancelling.
    dialog.close();
    await write({ what, method: "DELETE", path: table.api + path`/elements/${element.id}` });
  }
  const warning = h("p", {}, t(table.me.role === "gm" ? "warnGM" : "warnPlayer"));
  const dialog = openForm({ title: what, verb: t("remove"), fields: () => warning, send });
  return dialog;
}

/** Reads every page of the list. @param {Table} table */
async function readRemoved(table) {
  /** @type {(Named & {seq: number})[]} */
  const removed = [];
  for (let more = true; more;) {
    const page = await get(`${table.api}/elements?removed=true&after=${removed.at(-1)?.seq ?? 0}`);
    removed.push(...page.elements);
    more = page.more;
  }
  return removed;
}

/** @type {(host: HTMLElement, table: Table, signal: AbortSignal) => Promise<void>} */
export async function show(host, table, signal) {
  let lastAsked = 0;

  /** @param {Named} element */
  function row(element) {
    const what = t("restoring", element);
    async function restore() {
      await write({ what, path: table.api + path`/elements/${element.id}/restore` });
      if (!signal.aborted) location.hash = `sheet/${element.id}`;
    }
    return namedRow(element, null,
      h("button.quiet", { "aria-label": what, onclick: pressing(restore) }, t("restore")));
  }

  async function refresh() {
    const asked = ++lastAsked;
    const removed = await readRemoved(table);
    if (asked !== lastAsked) return;
    patch(host, h("section.card.stack", {},
      h("h2", {}, t("title")),
      removed.length ? h("ul.rows", {}, removed.map(row)) : h("p.none", {}, t("none"))));
  }

  table.events.addEventListener("readable", refresh, { signal });
  await refresh();
}

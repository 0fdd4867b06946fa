// What has happened to an element, newest first, with undo.
import { get, path, post } from "./api.js";
import { h } from "./dom.js";
import { showDice, showTime } from "./log.js";
import { showValue } from "./sheet.js";
import { common, openDialog, problemNote } from "./shell.js";
import { phrases } from "./words/table.js";

const t = phrases("history");

/** @type {(table: Table, element: RosterItem) => Promise<void>} */
export async function open(table, element) {
  const address = path`/elements/${element.id}`;
  /** @type {(query?: string) => Promise<{entries: Entry[], more: boolean}>} */
  const page = (query = "") => get(`${table.pages}${address}/history?newest&limit=30${query}`);
  let { entries, more } = await page();
  /** @type {Error | undefined} */
  let problem;

  async function refresh() {
    const fresh = await page();
    if ((fresh.entries.at(-1)?.seq ?? 0) <= (entries.at(-1)?.seq ?? 0)) return;
    ({ entries, more } = fresh);
    dialog.paint();
  }

  async function earlier() {
    const first = entries[0];
    const older = await page(`&before=${first.seq}`);
    if (entries[0] !== first) return;
    [entries, more] = [[...older.entries, ...entries], older.more];
    dialog.paint();
  }

  /** @param {Entry} entry */
  async function undo({ seq }) {
    problem = await post(`${table.api}${address}/undo`, { seq }).then(() => undefined, (error) => error);
    dialog.paint();
  }

  /** @param {Entry} entry */
  function heading({ kind, action, element: actedOn }) {
    const what = [actedOn?.id !== element.id && actedOn?.name, action?.name ?? t("secret")].filter(Boolean).join(" · ");
    if (kind === "create" || kind === "upgrade" || kind === "failed") return t(kind, { what });
    return kind === "undo" ? t("undoing", { what }) : what;
  }

  /** @param {Write} write */
  const change = ({ op, label, old, new: now }) => h("div.change", {}, h("span.label", {}, label),
    op === "attach" || op === "detach" ? t(op) : [showValue(old), h("span", { role: "img", "aria-label": t("becomes") }, "→")], showValue(now));

  /** @param {Entry} entry */
  const row = (entry) => h("li.line", { key: entry.seq },
    h("header", {},
      h("strong", {}, heading(entry)), h("span", {}, entry.actor?.name),
      entries.some(({ undoes }) => undoes === entry.seq) && h("span.tag", {}, t("undone")),
      showTime(entry.time)),
    entry.line?.sentences && h("p", {}, entry.line.text),
    showDice(entry),
    entry.changes.map(change),
    entry.mayUndo && h("button", { onclick: () => undo(entry) }, t("undo")));

  const dialog = openDialog(t("title", element), () => h("div.stack.history", { tabindex: -1, autofocus: true },
    problemNote(problem),
    h("ol", {}, entries.toReversed().map(row)),
    more && h("button.quiet", { onclick: earlier }, common("earlier"))));
  table.events.addEventListener("update", (event) => {
    const { changed, log } = /** @type {CustomEvent<Update>} */ (event).detail;
    if (log || changed?.includes(element.id)) refresh();
  }, { signal: dialog.signal });
}

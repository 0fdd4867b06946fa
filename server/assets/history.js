// What has happened to an element, newest first, with undo.
import { get, path } from "./api.js";
import { h } from "./dom.js";
import { showDice, showSentences, showTime } from "./log.js";
import { secretMark } from "./secret.js";
import { common, openDialog, pressing, problemNote, problemOf } from "./shell.js";
import { rowOf } from "./state.js";
import { dotted } from "./text.js";
import { showValue } from "./value.js";
import { phrases as tablePhrases } from "./words/table.js";
import { phrases } from "./words/tools.js";
import { write } from "./write.js";

const t = phrases("history");
const ofLog = tablePhrases("log");

const pageSize = 30;
/** The kinds of entry that have a heading of their own. */
const headed = /** @type {const} */ (["create", "upgrade", "failed", "undo", "remove", "restore"]);
/** What an action may do to a sheet as a whole. */
const fates = /** @type {const} */ (["created", "removed", "returned"]);

/** Names the sheets of a list of refs as the roster does. @param {Value} [ids] */
function showSheets({ items = [] } = {}) {
  return showValue({ kind: "list", items: items.map(({ text = "" }) => ({ text: rowOf(text)?.name })) });
}

/** @param {Write} change */
function showChange({ op, label, old, new: now, secret }) {
  const arrow = h("span.arrow", { role: "img", "aria-label": t("becomes") }, "→");
  const shown = {
    attach: () => [t("attach"), showValue(now)],
    detach: () => [t("detach"), showValue(now)],
    refs: () => [showSheets(old), arrow, showSheets(now)],
    splice: () => [old && [t("detach"), showValue(old)], now && [t("attach"), showValue(now)]],
  }[/** @type {string} */ (op)];
  const values = shown?.() ?? [showValue(old), arrow, showValue(now)];
  return h("div.change", {}, h("span.label", {}, label), values, secretMark(secret));
}

/** @type {(table: Table, element: RosterItem) => Promise<Dialog>} */
export async function open(table, element) {
  const address = path`/elements/${element.id}`;
  /** @type {(query?: string) => Promise<{entries: Entry[], more: boolean}>} */
  const page = (query = "") => get(`${table.pages}${address}/history?newest&limit=${pageSize}${query}`);
  let { entries, more } = await page();
  let lastAsked = 0;
  let earlierAreStale = false;
  /** @type {Error | undefined} */
  let problem;

  /** @param {boolean} keepEarlier is false if they may now read otherwise, or be hidden */
  async function refresh(keepEarlier) {
    const asked = ++lastAsked;
    earlierAreStale ||= !keepEarlier;
    // If the sheet has gone or the network is down, the table's stream tells of it.
    const fresh = await page().catch(() => undefined);
    if (!fresh || asked !== lastAsked) return;
    const joint = earlierAreStale ? -1 : entries.findIndex(({ seq }) => seq === fresh.entries[0]?.seq);
    if (joint < 0) ({ entries, more } = fresh);
    else entries = [...entries.slice(0, joint), ...fresh.entries];
    earlierAreStale = false;
    dialog.paint();
  }

  async function earlier() {
    const [first] = entries;
    const older = await page(`&before=${first.seq}`);
    if (entries[0] !== first) return;
    entries = [...older.entries, ...entries];
    more = older.more;
    dialog.paint();
  }

  /** @param {Entry} entry */
  async function undo(entry) {
    const what = t("undoing", { what: heading(entry) });
    const undoing = write({ what, path: `${table.api}${address}/undo`, body: { seq: entry.seq } });
    problem = await problemOf(undoing, dialog.signal);
    dialog.paint();
  }

  /** @param {Entry} entry */
  function heading({ kind, action, root, element: actedOn }) {
    const otherSheet = root && root !== element.id && rowOf(root)?.name;
    const part = actedOn?.id !== root && actedOn?.name;
    const what = dotted(otherSheet, part, action?.name ?? t(actedOn ? "secret" : "unknown"));
    const phrase = headed.find((each) => each === kind);
    return phrase ? t(phrase, { what }) : what;
  }

  /** @param {Entry} entry */
  function row(entry) {
    const undone = entries.some(({ undoes }) => undoes === entry.seq);
    return h("li.line", { key: entry.seq, "data-undone": undone },
      h("header", {},
        h("strong", {}, heading(entry)),
        h("span", {}, entry.actor?.name),
        secretMark(entry.secret),
        undone && h("span.tag", {}, ofLog("undone")),
        showTime(entry.time)),
      entry.line?.sentences && showSentences(entry.line),
      showDice(entry),
      fates.map((fate) => entry[fate] && h("div.change", {}, t(fate))),
      entry.changes.map(showChange),
      entry.mayUndo && h("button", { onclick: pressing(() => undo(entry)) }, t("undoIt")));
  }

  const dialog = openDialog(t("title", element), () => h("div.stack.history", { tabindex: -1, autofocus: true },
    problemNote(problem),
    entries.length ? h("ol", {}, entries.toReversed().map(row)) : h("p.none", {}, t("none")),
    more && h("button.quiet", { onclick: pressing(earlier) }, common("earlier"))));
  table.events.addEventListener("update", (event) => {
    const { changed, setting, log } = /** @type {CustomEvent<Update>} */ (event).detail;
    // Whether an entry may be undone depends on the other sheets that it wrote, too.
    if (setting || changed) refresh(!setting && !log);
  }, { signal: dialog.signal });
  return dialog;
}

// The table page's Skin tab: the campaign's layer for a GM, and the team's for the operator.
import { h } from "../dom.js";
import { Draft } from "./draft.js";
import { edit } from "./editor.js";
import { t } from "./words.js";

/** @type {Draft[] | undefined} */
let drafts;

/** @type {(host: HTMLElement, table: Table, signal: AbortSignal) => Promise<void>} */
export function show(host, table, signal) {
  const layers = (drafts ??= [
    ...(table.me.role === "gm" ? [new Draft(`${table.api}/skin`, "site")] : []),
    ...(table.operator ? [new Draft(`${table.api}/team-skin`, "team")] : []),
  ]);
  let leave = new AbortController();
  signal.addEventListener("abort", () => leave.abort());

  /** @param {Draft} draft */
  async function choose(draft) {
    leave.abort();
    leave = new AbortController();
    const until = leave.signal;
    const chips = layers.map((each) => h("label.chip", {},
      h("input", { type: "radio", name: "layer", checked: each === draft, onchange: () => switchTo(each) }),
      t(each.layer === "team" ? "forTeam" : "forSite")));
    const chooser = layers.length > 1 && h("div.chips", { role: "radiogroup", "aria-label": t("layer") }, chips);
    draft.focus.element = (table.roster.find(({ id }) => id === table.element) ?? table.roster[0])?.id ?? "";
    table.events.addEventListener("update", (event) => {
      const { changed, topics } = /** @type {CustomEvent<Update>} */ (event).detail;
      if (!table.roster.some(({ id }) => id === draft.focus.element)) draft.focus.element = "";
      if (topics?.includes("skin") && !draft.unsaved) draft.load();
      else if (topics || changed) draft.refresh();
    }, { signal: until });
    await edit(host, draft, { signal: until, sheets: () => table.roster, chooser });
  }

  /** @param {Draft} draft */
  async function switchTo(draft) {
    await choose(draft);
    /** @type {HTMLElement | null} */ (host.querySelector("[name=layer]:checked"))?.focus();
  }

  return choose(layers[0]);
}

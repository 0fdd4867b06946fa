// The operator's section of the home page: it downloads, imports and upgrades campaigns.
import { get, path } from "./api.js";
import { h, patch } from "./dom.js";
import { openForm } from "./form.js";
import { namedRow, problemNote } from "./shell.js";
import { filePicker, openUpgrade } from "./upgrade.js";
import { phrases } from "./words/operator.js";
import { write } from "./write.js";

const t = phrases("operator");
const ofUpgrade = phrases("upgrade");

function openImport() {
  /** @type {File | undefined} */
  let file;
  openForm({
    title: t("import"),
    verb: t("importVerb"),
    fields: (problem) => [filePicker(t("importFile"), (chosen) => (file = chosen)), problemNote(problem)],
    async send(signal) {
      if (!file) throw new Error(t("choose"));
      await write({ what: t("import"), path: "api/imports", body: file, signal });
      location.reload();
    },
  });
}

/** @param {Campaign} campaign */
function row(campaign) {
  const href = path`api/campaigns/${campaign.id}/export`;
  const upgrade = () => openUpgrade(campaign);
  return namedRow(campaign, null,
    h("a.button", { href, download: "", "aria-label": t("downloading", campaign) }, t("download")),
    h("button", { "aria-label": ofUpgrade("title", campaign), onclick: upgrade }, ofUpgrade("open")));
}

/** @type {(host: HTMLElement, identity: Identity) => Promise<void>} */
export async function show(host, { operator }) {
  if (!operator) return;
  /** @type {{campaigns: Campaign[]}} */
  const { campaigns } = await get("api/campaigns");
  patch(host, h("details.hosting", {},
    h("summary", {}, t("title")),
    h("div.stack", {},
      campaigns.length > 0 && [h("ul.rows", {}, campaigns.map(row)), h("p.help", {}, t("help"))],
      h("p", {}, h("button", { onclick: openImport }, t("import"))))));
}

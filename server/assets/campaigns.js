// What the operator does with campaigns, on the home page: start, join, rename and erase them.
import { path } from "./api.js";
import { h } from "./dom.js";
import { controls, openForm } from "./form.js";
import { rename } from "./rename.js";
import { askFirst, common, namedRow, pressing } from "./shell.js";
import { phrases } from "./words/shell.js";
import { write } from "./write.js";

const t = phrases("campaigns");

/** @typedef {(token: string) => Promise<unknown>} Enter */

/** @param {Campaign} campaign */
const addressOf = (campaign) => path`api/campaigns/${campaign.id}`;

/**
 * Asks for names, has a GM made of them, and enters as that GM. If only the entering fails, only that is tried again.
 * @type {(what: string, address: string, inputs: Input[], values: Values, enter: Enter) => void}
 */
function askForSeat(what, address, inputs, values, enter) {
  /** A new GM, or a new campaign with its gm. @type {any} */
  let made;
  /** @param {AbortSignal} signal */
  async function send(signal) {
    made ??= await write({ what, path: address, body: values, signal });
    await enter((made.gm ?? made).token);
  }
  openForm({ title: what, verb: what, fields: (problem) => controls(inputs, values, problem), send });
}

/** @param {Enter} enter */
export function startCampaign(enter) {
  const inputs = [{ name: "name", kind: "text", label: t("name") }, { name: "gm", kind: "text", label: t("you") }];
  askForSeat(t("start"), "api/campaigns", inputs, { name: "", gm: "" }, enter);
}

/** @type {(campaign: Campaign, enter: Enter) => void} */
export function joinAsGM(campaign, enter) {
  const inputs = [{ name: "name", kind: "text", label: t("you") }];
  askForSeat(t("join"), `${addressOf(campaign)}/members`, inputs, { name: "", role: "gm" }, enter);
}

/** @param {Campaign} campaign */
async function erase(campaign) {
  const what = t("erasing", campaign);
  if (!(await askFirst(what, t("eraseHelp")))) return;
  // The key goes with the campaign, so a repeat finds only that there is none.
  await write({ what, method: "DELETE", path: addressOf(campaign) }).catch((problem) => {
    if (problem.status !== 404) throw problem;
  });
}

/** @type {(campaigns: Campaign[], changed: () => unknown) => Content} */
export function showUpkeep(campaigns, changed) {
  /** @param {Campaign} campaign */
  function row(campaign) {
    const renaming = () => rename(campaign, addressOf(campaign), changed);
    const erasing = pressing(() => erase(campaign).then(changed));
    return namedRow(campaign, null,
      h("button.quiet", { "aria-label": common("renaming", campaign), onclick: renaming }, common("rename")),
      h("button.quiet", { "aria-label": t("erasing", campaign), onclick: erasing }, t("erase")));
  }
  return campaigns.length > 0 &&
    h("details.upkeep", {}, h("summary", {}, t("upkeep")), h("ul.rows", {}, campaigns.map(row)));
}

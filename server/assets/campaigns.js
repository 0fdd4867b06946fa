// What the operator does with campaigns, on the home page: start, join, rename and erase them.
import { path } from "./api.js";
import { h } from "./dom.js";
import { controls, openForm } from "./form.js";
import { rename } from "./rename.js";
import { askFirst, common, pressing } from "./shell.js";
import { phrases } from "./words/shell.js";
import { write } from "./write.js";

const t = phrases("campaigns");

/** @typedef {(token: string) => Promise<unknown>} Enter */
/** @typedef {(body: object, signal: AbortSignal) => Promise<string>} MakeGM gives the new GM's token */

/** @param {Campaign} campaign */
const addressOf = (campaign) => path`api/campaigns/${campaign.id}`;

/**
 * Asks for names, has a GM made of them, and enters as that GM. If only the entering fails, only that is tried again.
 * @type {(title: string, inputs: Input[], makeGM: MakeGM, enter: Enter) => void}
 */
function askForSeat(title, inputs, makeGM, enter) {
  const values = Object.fromEntries(inputs.map(({ name }) => [name, ""]));
  let token = "";
  /** @param {AbortSignal} signal */
  async function send(signal) {
    token ||= await makeGM(values, signal);
    await enter(token);
  }
  openForm({ title, verb: title, fields: (problem) => controls(inputs, values, problem), send });
}

/** @param {Enter} enter */
export function startCampaign(enter) {
  const what = t("start");
  /** @type {Input[]} */
  const inputs = [{ name: "name", kind: "text", label: t("name") }, { name: "gm", kind: "text", label: t("you") }];
  askForSeat(what, inputs, async (body, signal) => {
    const { gm } = await write({ what, path: "api/campaigns", body, signal });
    return gm.token;
  }, enter);
}

/** @type {(campaign: Campaign, enter: Enter) => void} */
export function joinAsGM(campaign, enter) {
  const what = t("join");
  askForSeat(what, [{ name: "name", kind: "text", label: t("you") }], async (values, signal) => {
    const body = { ...values, role: "gm" };
    const { token } = await write({ what, path: `${addressOf(campaign)}/members`, body, signal });
    return token;
  }, enter);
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
    return h("li", { key: campaign.id },
      h("strong", {}, campaign.name),
      h("small"),
      h("button.quiet", { "aria-label": common("renaming", campaign), onclick: renaming }, common("rename")),
      h("button.quiet", { "aria-label": t("erasing", campaign), onclick: erasing }, t("erase")));
  }
  return campaigns.length > 0 &&
    h("details.upkeep", {}, h("summary", {}, t("upkeep")), h("ul.rows", {}, campaigns.map(row)));
}

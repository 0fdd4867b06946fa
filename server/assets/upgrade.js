// The dialog that moves a campaign to an uploaded bundle, once a dry run has shown what that would do.
import { path, request } from "./api.js";
import { h } from "./dom.js";
import { common, notify, openDialog, pressing, problemNote, problemOf } from "./shell.js";
import { phrases } from "./words/operator.js";
import { write } from "./write.js";

const t = phrases("upgrade");

/** @type {(label: string, choose: (file?: File) => unknown) => View} */
export const filePicker = (label, choose) =>
  h("div.input", {},
    h("label", { for: "chosen-file" }, label),
    h("input", { id: "chosen-file", type: "file", onchange: ({ target }) => choose(target.files[0]) }));

/** The server words these in English. @param {string[]} texts */
const listOf = (texts) => h("ul.points", { lang: "en", dir: "ltr" }, texts.map((text) => h("li", {}, text)));

/** @type {(label: string, checked: boolean, change: (checked: boolean) => unknown) => View} */
const tickBox = (label, checked, change) =>
  h("label.check", { key: label },
    h("input", { type: "checkbox", checked, onchange: (event) => change(event.target.checked) }),
    label);

/** @type {(list: string[], item: string, wanted: boolean) => string[]} */
const toggled = (list, item, wanted) => (wanted ? [...list, item] : list.filter((other) => other !== item));

/**
 * A plan is one uploaded bundle, what the operator has allowed, and what the server last said of the two.
 * @typedef {{bundle: StoredBundle, downgrade: boolean, notKeys: string[], drop: string[], result: Upgrade}} Plan
 */

/** @type {(plan: Plan, retry: (choices: Partial<Plan>) => unknown) => Content} */
function showPlan({ bundle, downgrade, notKeys, drop, result }, retry) {
  if (!result.needed) return h("p", { role: "status" }, t("needless"));
  const fields = [...new Set([...notKeys, ...result.lostIn])].toSorted();
  const supplements = [...new Set([...drop, ...result.toDrop])].toSorted();
  return [
    result.changes.length > 0 && [h("h3.caption", {}, t("changes", bundle)), listOf(result.changes)],
    result.refusals.length > 0
      ? [h("p.problem", { role: "alert" }, t("refused")), listOf(result.refusals)]
      : h("p", { role: "status" }, t("sound", result)),
    result.warnings.length > 0 && [h("p.problem", {}, t("behind")), listOf(result.warnings)],
    result.discards.length > 0 && [h("p.problem", {}, t("discards")), listOf(result.discards)],
    supplements.map((id) =>
      tickBox(t("drop", { id }), drop.includes(id), (ticked) => retry({ drop: toggled(drop, id, ticked) }))),
    (result.lower || downgrade) && tickBox(t("downgrade"), downgrade, (ticked) => retry({ downgrade: ticked })),
    fields.map((field) => tickBox(t("notKey", { field }), notKeys.includes(field),
      (ticked) => retry({ notKeys: toggled(notKeys, field, ticked) }))),
  ];
}

/** @param {Campaign} campaign */
export function openUpgrade(campaign) {
  const what = t("title", campaign);
  const address = path`api/campaigns/${campaign.id}/upgrade`;
  /** @type {Plan | undefined} */
  let plan;
  /** @type {Error | undefined} */
  let problem;
  let working = false;

  /** Does one thing at a time, so that the plan on show is the one tried last. @param {() => Promise<void>} work */
  async function attempt(work) {
    working = true;
    problem = undefined;
    dialog.paint();
    problem = await problemOf(work(), dialog.signal);
    working = false;
    dialog.paint();
  }

  /** @param {Omit<Plan, "result">} choices */
  const bodyOf = ({ bundle, downgrade, notKeys, drop }) => ({ bundle: bundle.hash, downgrade, notKeys, drop });

  /** @param {Omit<Plan, "result">} choices */
  async function dryRun(choices) {
    plan = undefined;
    plan = { ...choices, result: await request("POST", address, { ...bodyOf(choices), dryRun: true }) };
  }

  /** @param {File} [file] */
  async function upload(file) {
    plan = undefined;
    if (!file) return;
    const uploading = t("uploading", { name: file.name });
    const bundle = await write({ what: uploading, path: "api/bundles", body: file, signal: dialog.signal });
    await dryRun({ bundle, downgrade: false, notKeys: [], drop: [] });
  }

  /** Play may have gone on since the dry run, so this too can be refused. @param {Plan} tried */
  async function upgrade(tried) {
    tried.result = await write({ what, path: address, body: bodyOf(tried), signal: dialog.signal });
    if (tried.result.refusals.length > 0) return;
    dialog.close();
    notify(t("done", { ...tried.bundle, campaign: campaign.name }));
  }

  const dialog = openDialog(what, () => {
    const tried = plan;
    const isSound = tried?.result.needed && tried.result.refusals.length === 0;
    return h("div.stack", {},
      h("fieldset.stack.bare", { disabled: working || undefined },
        filePicker(t("file"), (file) => attempt(() => upload(file))),
        tried
          ? showPlan(tried, (choices) => attempt(() => dryRun({ ...tried, ...choices })))
          : h("p.help", { role: "status" }, t(working ? "trying" : "fileHelp"))),
      problemNote(problem),
      h("footer", {},
        tried && isSound && h("button.primary", { onclick: pressing(() => attempt(() => upgrade(tried))) }, t("open")),
        h("button", { onclick: () => dialog.close() }, common("cancel"))));
  });
}

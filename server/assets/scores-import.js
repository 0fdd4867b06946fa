// Imports definitions, and shows what the server found in them.
import { Problem } from "./api.js";
import { h } from "./dom.js";
import { scoresOf } from "./scores-look.js";
import { common, notify, openDialog, problemNote } from "./shell.js";
import { phrases } from "./words/scores.js";
import { write } from "./write.js";

const t = phrases("import");

const plainRules = { schemaVersion: 1, minPlayers: 1, maxPlayers: 20, scoreFormula: { strategy: "sum_rounds" } };
/** Two definitions for games that need only a sum. */
export const plainSheets = () => [
  { id: "highest-wins", name: t("highest"), scoreType: "positive", icon: "TrendingUp", colors: { primary: "#1f6b4f" } },
  { id: "lowest-wins", name: t("lowest"), scoreType: "negative", icon: "TrendingDown", colors: { primary: "#34508f" } },
].map((sheet) => new File([JSON.stringify({ ...plainRules, ...sheet })], sheet.name));

/** @typedef {{said: string, problem?: Error, diagnostics: ScoreDiagnostic[], lines: string[]}} Report */

/** @param {string} campaign @param {File} file @returns {Promise<Report>} */
async function importFile(campaign, file) {
  const what = t("importing", { name: file.name });
  const answer = await write({ what, path: `${scoresOf(campaign)}/definitions`, body: file }).catch((error) => error);
  const refused = answer instanceof Error;
  /** @type {ScoreDiagnostic[]} */
  const diagnostics = (answer instanceof Problem ? answer.document.diagnostics : answer.warnings) ?? [];
  const lines = diagnostics.length ? (await file.text()).split(/\r\n?|\n/) : [];
  if (!refused) return { said: t(answer.updated ? "updated" : "added", answer.tile), diagnostics, lines };
  const problem = diagnostics.length ? undefined : answer;
  return { said: t("refused", { name: file.name }), problem, diagnostics, lines };
}

/** The checker's own messages are in English. @param {ScoreDiagnostic} diagnostic @param {string[]} lines */
function finding({ severity, at: { line, column }, message, near, hint }, lines) {
  const from = Math.max(0, column - 50);
  const excerpt = lines[line - 1] && (from ? "…" : "") + lines[line - 1].slice(from, from + 100).trim();
  return h("li", { "data-severity": severity },
    h("strong", {}, t(severity), line > 0 && `, ${t("line", { line })}`),
    h("p", {}, h("span", { lang: "en" }, message), near && ` ${t("near", { near })}`),
    excerpt && h("code", {}, excerpt),
    hint && h("p.help", { lang: "en" }, hint));
}

/** @param {string} campaign @param {File[]} files */
export async function importFiles(campaign, files) {
  /** @type {Report[]} */
  const reports = [];
  for (const file of files) reports.push(await importFile(campaign, file));
  if (reports.some(({ problem, diagnostics }) => problem || diagnostics.length)) {
    const dialog = openDialog(t("title"), () => h("div.stack", {},
      reports.map(({ said, problem, diagnostics, lines }) => [
        h("p", { tabindex: -1 }, said),
        problemNote(problem),
        diagnostics.length > 0 && h("ul.findings", {}, diagnostics.map((each) => finding(each, lines))),
      ]),
      h("footer", {}, h("button.primary", { onclick: () => dialog.close() }, common("close")))));
  } else if (reports.length) {
    notify(reports.map(({ said }) => said).join(" "));
  }
}

// What is wrong with the project, over the page. Errors and faults open it; failing scenarios wait to be asked for.
import { h } from "../../assets/dom.js";
import { openDialog } from "../../assets/shell.js";
import { phrases } from "./words/dev.js";

const t = phrases("report");

/** @type {DevStatus} */
let current;
/** @type {ReturnType<typeof openDialog> | undefined} */
let dialog;

/** @param {Finding[]} findings */
export const showFindings = (findings) => findings.map(({ severity, code, place, message, excerpt }) =>
  h("div.dev-finding", { "data-severity": severity, lang: "en" },
    h("p", {}, h("code", {}, place), h("span.tag", {}, code)),
    h("p", {}, message),
    excerpt && h("pre", { tabindex: 0 }, excerpt)));

/** @param {{passed: number, failed: number}} tests */
const describeFailures = ({ passed, failed }) => failed ? t("failing", { failed, all: passed + failed }) : t("goldens");

/**
 * Lists all that there is to say, the gravest first.
 * @param {DevStatus} status
 * @returns {{tone: string, words: string, notes?: string[], entries?: Finding[], more?: number}[]}
 */
function sections({ broken, build, crash, fault, tests }) {
  const warnings = build.entries.length + build.more;
  return [
    broken && { tone: "bad", words: t(crash ? "crashed" : "broken"), notes: [crash ?? "", t("recover")], ...build },
    fault && { tone: "bad", words: t("fault"), entries: fault },
    tests?.list.entries[0] && { tone: "bad", words: describeFailures(tests), ...tests.list },
    !broken && warnings > 0 && { tone: "wary", words: t("warnings", { count: warnings }), ...build },
    !broken && !tests?.failed && { tone: "good", words: tests?.passed ? t("passing", tests) : t("built") },
  ].filter((section) => typeof section === "object");
}

/** @param {DevStatus} status */
export const verdict = (status) => sections(status)[0];

/** @param {ReturnType<typeof verdict>} section */
const showSection = ({ tone, words, notes = [], entries = [], more }) =>
  h("section.stack", {},
    h("h3", { "data-tone": tone, tabindex: -1 }, words),
    notes.map((note) => note && h("p.help", {}, note)),
    showFindings(entries),
    Boolean(more) && h("p.help", {}, t("more", { more })));

export function openReport() {
  if (dialog?.element.open) return;
  dialog = openDialog(t("title"), () => h("div.stack.dev-report", {}, sections(current).map(showSection)));
}

/** Opens the report for each new error or fault, and closes it once they are gone. @param {DevStatus} status */
export function followReport(status) {
  const before = current ?? { ...status, broken: false };
  current = status;
  if (status.faults > before.faults || (status.broken && errors(status) !== errors(before))) openReport();
  else if ((before.broken || before.fault) && !status.broken && !status.fault) dialog?.close();
  dialog?.paint();
}

/** @param {DevStatus} status */
const errors = ({ broken, build, crash }) => JSON.stringify([broken, build, crash]);

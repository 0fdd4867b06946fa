// Shows the writes that are slow, and how those ended that were cancelled or outlived their page.
import { h, patch } from "./dom.js";
import { phrases } from "./words/shell.js";
import { cancel, underWay, watchWrites } from "./write.js";

/** @typedef {import("./write.js").Write} Write */

const t = phrases("pending");

/** A write that is answered within this many milliseconds shows only on its button. */
const briefWait = 500;

const pageHost = document.body.appendChild(document.createElement("div"));
pageHost.className = "writes";
pageHost.setAttribute("role", "status");

/** Ended writes that the member has yet to put away. @type {Write[]} */
let reports = [];

/** @param {Write} write */
const isCancelling = (write) => write.cancelling.signal.aborted;

/** @param {Write} write */
const needsReport = (write) => write.recovered || isCancelling(write);

/** @param {Write} write */
function showProgress(write) {
  const { key, failure, recovered } = write;
  const doing = recovered ? "asking" : isCancelling(write) ? "cancelling" : "sending";
  const why = failure?.status ? failure.message : t("silence");
  return h("div.write", { key },
    h("p", {}, t(doing, write), failure && h("small", {}, why)),
    doing === "sending" && h("button", { type: "button", onclick: () => cancel(write) }, t("cancel")));
}

/** @param {Write} write */
function showReport(write) {
  const { key, outcome = "unknown" } = write;
  function putAway() {
    reports = reports.filter((other) => other !== write);
    paintWrites();
  }
  return h("div.write", { key, "data-outcome": outcome },
    h("p", {}, t(outcome === "done" && isCancelling(write) ? "tooLate" : outcome, write)),
    h("button", { type: "button", onclick: putAway }, t("understood")));
}

/** Paints into the topmost dialog if there is one, since all that lies below it is out of reach. */
export function paintWrites() {
  const hosts = [pageHost, ...document.querySelectorAll("dialog[open] > .writes")];
  const slow = [...underWay].filter((write) => needsReport(write) || Date.now() - write.started >= briefWait);
  for (const host of hosts) patch(host, host === hosts.at(-1) && [reports.map(showReport), slow.map(showProgress)]);
}

watchWrites((write) => {
  const ended = !underWay.has(write);
  if (ended && needsReport(write)) reports.push(write);
  // A later write to the same place would be taken for the one in the report.
  if (!ended) reports = reports.filter(({ path }) => path !== write.path);
  // Timers may fire a little early by the clock.
  if (!ended) setTimeout(paintWrites, briefWait * 1.1);
  paintWrites();
});
paintWrites();

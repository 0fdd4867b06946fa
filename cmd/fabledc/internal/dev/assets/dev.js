// The author's bar below every page. It follows the builds, and has the page follow them.
import { request } from "../../assets/api.js";
import { h, patch } from "../../assets/dom.js";
import { tools } from "../../assets/features.js";
import { follow } from "../../assets/live.js";
import { common, openDialog } from "../../assets/shell.js";
import { followReport, openReport, showFindings, verdict } from "./report.js";
import { openSave } from "./save.js";
import { phrases } from "./words/dev.js";

const t = phrases("dev");

await new Promise((onload) => document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "dev/assets/dev.css", onload })));
const host = document.body.appendChild(Object.assign(document.createElement("aside"), { id: "dev", ariaLabel: t("tools") }));

// A sandboxed frame has no origin, so its requests are refused here: there is no embedding and no skin preview.
for (const tool of tools) if (tool.icon === "embed") tool.offered = () => false;
document.body.style.setProperty("--unframed", JSON.stringify(t("unframed")));
dispatchEvent(new Event("hashchange")); // the page may have drawn its tools already

const page = location.pathname === "/table" ? await import("../../assets/table.js") : undefined;

/** @type {DevStatus | undefined} */
let current;
let connected = false;

const feed = follow(() => "dev/status", hear, () => {
  connected = false;
  paint();
});
page?.table.events.addEventListener("update", paint);
addEventListener("hashchange", paint);

/** @param {DevStatus} next */
function hear(next) {
  if (current && next.role !== current.role) return location.reload();
  if (current && next.stage !== current.stage) {
    if (page) page.stream.restart();
    else location.reload();
  }
  current = next;
  connected = true;
  followReport(next);
  paint();
}

/** @param {DevStatus["role"]} role */
function viewAs(role) {
  document.cookie = `fabledc-dev-role=${role}; path=/; samesite=strict`;
  feed.restart();
}

function askRestart() {
  async function restart() {
    await request("POST", "dev/restart");
    history.replaceState(null, "", location.pathname + location.search);
    location.reload();
  }
  const dialog = openDialog(t("restart"), () => h("div.stack", {},
    h("p", {}, t("sure")),
    h("footer", {},
      h("button.primary", { onclick: restart }, t("restart")),
      h("button", { onclick: () => dialog.close() }, common("cancel")))));
}

/** @param {DevStatus} status */
function showStop({ stop, made, steps }) {
  return stop && h("div.dev-stop", { role: "alert", tabindex: 0 },
    h("div", {},
      h("strong", {}, t("stopped", { step: made + 1, steps, what: t(stop.kind, stop) })),
      stop.fault ? showFindings(stop.fault) : h("p", {}, stop.refused ? t("refused", stop) : stop.reason),
      h("p.help", {}, t("kept"))),
    h("button", { onclick: () => request("POST", "dev/skip") }, t("skip")));
}

function paint() {
  if (!current) return;
  const { role, strayed } = current;
  const { tone, words } = connected ? verdict(current) : { tone: "bad", words: t("lost") };
  const element = page?.table.roster.find((item) => item.id === page.table.element);
  patch(host, [
    showStop(current),
    h("div.dev-bar", {},
      h("div.dev-verdict", { role: "status" },
        h("button.quiet", { "data-tone": tone, onclick: openReport }, words),
        strayed && h("small", {}, t("strayed"))),
      h("div.dev-roles", { role: "group", "aria-label": t("view") },
        h("small", {}, t("view")),
        /** @type {const} */ (["gm", "player"]).map((each) => h("button", { "aria-pressed": each === role, onclick: () => viewAs(each) }, common(each)))),
      h("button", { onclick: askRestart }, t("restart")),
      h("button.primary", { disabled: !element, onclick: () => element && openSave(element) }, t("save"))),
  ]);
}

// The author's bar below every page. It follows the builds, and has the page follow them.
import { request } from "../../assets/api.js";
import { h, patch } from "../../assets/dom.js";
import { panels, tools } from "../../assets/features.js";
import { overhear, restart } from "../../assets/live.js";
import { askFirst, pressing } from "../../assets/shell.js";
import { table } from "../../assets/state.js";
import { guardWrites } from "../../assets/write.js";
import { followReport, openReport, verdict } from "./report.js";
import { openSave } from "./save.js";
import { mayPlayOn, showStop, whyAbsent } from "./stop.js";
import { phrases } from "./words/dev.js";

const t = phrases("dev");

/** @type {Seat[]} */
const seats = ["gm", "owner", "reader", "onlooker"];

/** @type {DevStatus | undefined} */
let current;
let connected = false;

const host = document.body.appendChild(document.createElement("aside"));
host.id = "dev";
host.setAttribute("aria-label", t("tools"));

const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: "dev/assets/dev.css" });
style.addEventListener("load", () => overhear("dev", "dev/status", hear, lost));
document.head.append(style);

// Nobody can be invited. A sandboxed frame's requests are refused, so there is no embedding and no skin preview.
for (const panel of panels) if (panel.id === "members") panel.offered = () => false;
for (const tool of tools) if (tool.icon === "embed") tool.offered = () => false;
document.body.style.setProperty("--unframed", JSON.stringify(t("unframed")));

guardWrites((asked) => !current || mayPlayOn(current, asked));
table.whyAbsent = (id) => current && whyAbsent(current, id);
table.events.dispatchEvent(new Event("repaint")); // the table may have been drawn already
table.events.addEventListener("update", paint);
addEventListener("hashchange", paint);

/** @param {DevStatus} next */
function hear(next) {
  if (current && next.seat !== current.seat) return location.reload();
  if (current && next.stage !== current.stage) {
    if (location.pathname === "/table") restart();
    else location.reload();
  }
  current = next;
  connected = true;
  followReport(next);
  table.events.dispatchEvent(new Event("repaint")); // what whyAbsent says may have changed
  paint();
}

function lost() {
  connected = false;
  paint();
}

/** @param {Seat} seat */
function viewAs(seat) {
  document.cookie = `fabledc-dev-seat-${location.port}=${seat}; path=/; samesite=strict`;
  restart();
}

async function startAfresh() {
  if (!(await askFirst(t("restart"), t("sure")))) return;
  await request("POST", "dev/restart");
  history.replaceState(null, "", location.pathname + location.search);
  location.reload();
}

function paint() {
  if (!current) return;
  const { seat, rerolled, sheets } = current;
  const { tone, words } = connected ? verdict(current) : { tone: "bad", words: t("lost") };
  const element = table.roster.find((item) => item.id === table.element);
  const save = () => element && openSave(element, sheets[element.id]?.held ?? 0);
  patch(host, [
    showStop(current),
    h("div.dev-bar", { "data-theme": "dark" },
      h("div.dev-verdict", { role: "status" },
        h("button.quiet", { "data-tone": tone, onclick: openReport }, words),
        rerolled && h("small", {}, t("rerolled"))),
      h("div.dev-seats", { role: "group", "aria-label": t("view") },
        h("small", {}, t("view")),
        seats.map((each) => h("button", { "aria-pressed": each === seat, onclick: () => viewAs(each) }, t(each)))),
      h("button", { onclick: pressing(startAfresh) }, t("restart")),
      h("button.primary", { disabled: !element, onclick: save }, t("save"))),
  ]);
}

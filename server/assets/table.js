// The table page: the roster, a sheet or a panel, and the log.
import { act } from "./action.js";
import { get, path } from "./api.js";
import { $, h } from "./dom.js";
import { panels, tools } from "./features.js";
import { icon } from "./icon.js";
import { preferences } from "./language.js";
import { follow } from "./live.js";
import { mountLog } from "./log.js";
import { showRoster } from "./roster.js";
import { complete, painter } from "./sheet.js";
import { bar, common, problemNote, show } from "./shell.js";
import { phrases } from "./words/table.js";

const t = phrases("table");

const campaign = new URLSearchParams(location.search).get("campaign");
const dark = matchMedia("(prefers-color-scheme: dark)");

/** The page's state. Until the first update it has no setting. */
export const table = /** @type {Table} */ ({
  api: path`api/campaigns/${campaign}`,
  pages: path`pages/campaigns/${campaign}`,
  roster: /** @type {RosterItem[]} */ ([]),
  element: "",
  events: new EventTarget(),
});

/** @type {typeof panels[number] | undefined} */
let panel;
let leavePanel = new AbortController();
let pane = "sheet";
let connected = false;
/** The element that the server last answered about. One that was only just made is not in the roster yet. */
let answered = "";
/** @type {{sheet: ReturnType<typeof painter>, log: ReturnType<typeof mountLog>} | undefined} */
let parts;

const wanted = () => location.hash.match(/^#sheet\/(.+)/)?.[1];
table.element = wanted() ?? "";

export const stream = follow(
  () => table.pages + path`/live?element=${table.element}&lang=${preferences}&mode=${dark.matches ? "dark" : "light"}`,
  hear,
  lost,
);
dark.addEventListener("change", stream.restart);
addEventListener("hashchange", () => {
  navigate();
  if (!document.activeElement?.closest("nav")?.checkVisibility()) $(".stage")?.focus();
});

/** @param {Update} update */
function hear(update) {
  const { setting, roster, sheet, log } = update;
  const repaint = setting || roster || !connected;
  connected = true;
  answered = table.element;
  Object.assign(table, setting, roster && { roster });
  if (sheet || log) table.sheet = sheet && complete(sheet, table.sheet);
  if (repaint) paint();
  const first = !parts;
  parts ??= {
    log: mountLog($(".log"), table),
    sheet: painter($(".paper"), {
      act: (node) => act(table, node),
      explain: async (node) => (await import("./explain.js")).open(table, node),
    }),
  };
  if (sheet || log) parts.sheet(table.sheet);
  parts.log(update);
  if (first) navigate();
  if (setting && setting.origins.join(" ") !== document.documentElement.dataset.origins) import("./skin/origins.js");
  table.events.dispatchEvent(new CustomEvent("update", { detail: update }));
}

/** An EventSource does not say why it failed, so this asks whether the member is still one. */
async function lost() {
  connected = false;
  if (parts) paint();
  const answer = await get(`${table.api}/me`).catch((problem) => problem);
  if (answer.campaign && !answer.member) location.replace("./");
  if (answer.status !== 401 && answer.status !== 404) return;
  stream.stop();
  parts = undefined;
  show(bar(h("h1", {}, "fabledc")), h("main.narrow.stack", {}, problemNote(answer), h("a", { href: "./" }, common("home"))));
}

function navigate() {
  if (!parts) return;
  leavePanel.abort();
  const { signal } = (leavePanel = new AbortController());
  panel = panels.find(({ id, offered }) => location.hash === `#${id}` && offered?.(table) !== false);
  const element = wanted() ?? (table.element || (table.roster.find((item) => item.owners.includes(table.me.id))?.id ?? ""));
  if (element !== table.element) {
    table.element = element;
    parts.sheet((table.sheet = undefined));
    stream.restart();
  }
  choosePane("sheet");
  $(".stage").scrollTop = 0;
  panel?.load().then((module) => signal.aborted || module.show($(".panel"), table, signal));
}

/** @param {string} name */
function choosePane(name) {
  pane = name;
  paint();
}

function paint() {
  const element = table.roster.find((item) => item.id === table.element);
  /** @type {(href: string, current: boolean, title: string) => import("./dom.js").View} */
  const link = (href, current, title) => h("a", { href, "aria-current": current }, title);
  // A link to what is already open changes no address, but on a phone it must still change the pane.
  const onclick = (/** @type {any} */ event) => void (event.target.closest("a") && choosePane("sheet"));
  document.title = [element?.name, table.campaign.name].filter(Boolean).join(" · ");
  show(
    bar(
      h("h1", {}, table.campaign.name, h("small", {}, table.rulebook?.name)),
      h("span.connection", { role: "status" }, !connected && t("lost")),
      h("nav", { onclick, "aria-label": table.campaign.name },
        link(table.element ? `#sheet/${table.element}` : "#", !panel?.title, t("table")),
        panels.map((each) => each.title && each.offered?.(table) !== false && link(`#${each.id}`, each === panel, each.title))),
      h("span.me", {}, table.me.name, h("small", {}, common(table.me.role)))),
    h("div.table", { "data-pane": pane },
      h("nav.party", { onclick, "aria-label": t("party") }, showRoster(table, panel ? "" : table.element)),
      h("main.stage", { tabindex: 0 },
        panel ? h("div.panel", { key: panel.id }) : element ? toolbar(element) : answered === table.element && welcome(),
        h("div.paper", { hidden: Boolean(panel) || !element })),
      h("aside.log", { "aria-label": t("log") }),
      h("nav.panes", { "aria-label": t("panes") }, /** @type {const} */ (["party", "sheet", "log"]).map((name) =>
        h("button.quiet", { "aria-pressed": name === pane, onclick: () => choosePane(name) }, icon(name === "log" ? "die" : name), t(name))))));
}

/** @param {RosterItem} element */
function toolbar(element) {
  const { mayAct, readers } = element;
  const sharing = readers === "all" ? "all" : readers.length ? "some" : "private";
  return h("div.toolbar", {},
    h("p", {}, h("strong", {}, element.kind), h("span", {}, t(mayAct ? sharing : "readOnly"))),
    tools.map((tool) => tool.offered?.(element) !== false &&
      h("button.quiet", { onclick: async () => (await tool.load()).open(table, element) }, icon(tool.icon), tool.title)));
}

function welcome() {
  const { rulebook, me } = table;
  return h("div.welcome", {},
    icon("die"),
    h("h2", {}, table.element ? t("gone") : t("welcome", me)),
    rulebook && [h("p", { lang: rulebook.language }, rulebook.description), h("p", {}, t("choose"))],
    h("div.inline", {},
      rulebook?.kinds[0] && h("a.button.primary", { href: "#new" }, t("create", rulebook.kinds[0])),
      me.role === "gm" && h("a.button", { href: "#members" }, t("invite"))));
}

// The table page: the roster, a sheet or a panel, and the log.
import { act } from "./action.js";
import { arrived, get, path, Problem, request, sheetOf } from "./api.js";
import { $, h, isShown, patch } from "./dom.js";
import { mayAct, mayRead, offeredPanel, panels, tools } from "./features.js";
import { icon } from "./icon.js";
import { preferences, rulebook as rulebookLanguages } from "./language.js";
import { follow, restart, stayAwake, stop } from "./live.js";
import { mountLog } from "./log.js";
import { calls, centreTurns, showFight } from "./order.js";
import { showRoster } from "./roster.js";
import { painter } from "./sheet.js";
import { bar, clearNotice, closeDialogs, common, pressing, problemNote, show } from "./shell.js";
import { applyUpdate, inView, rowOf, table } from "./state.js";
import { load, store } from "./storage.js";
import { dotted } from "./text.js";
import { phrases } from "./words/table.js";
import { watchWrites } from "./write.js";

const t = phrases("table");

const dark = matchMedia("(prefers-color-scheme: dark)");
/** The name under which the browser notes that it has had a seat here. */
const seated = `seated ${table.api}`;

/** @type {import("./features.js").Panel | undefined} */
let panel;
let leavePanel = new AbortController();
let pane = "sheet";
let connected = false;
/** The element that the server last answered about. One that was only just made is not in the roster yet. */
let answered = "";
/** @type {{sheet: ReturnType<typeof painter>, log: ReturnType<typeof mountLog>} | undefined} */
let parts;

const explainer = { load: () => import("./explain.js") };
/** The features whose scripts are here. @type {Set<object>} */
const fetched = new Set();

const sheetInAddress = () => location.hash.match(/^#sheet\/(.+)/)?.[1];
table.element = sheetInAddress() ?? "";

function streamAddress() {
  const mode = dark.matches ? "dark" : "light";
  return table.pages + path`/live?element=${table.element}&lang=${preferences}&mode=${mode}`;
}

follow(streamAddress, hear, lost);
watchWrites(regainSeat);
dark.addEventListener("change", restart);
table.events.addEventListener("repaint", () => parts && paint());
addEventListener("hashchange", () => {
  navigate();
  if (!isShown(document.activeElement?.closest("nav"))) $(".stage")?.focus();
});

/** @param {Update} update */
function hear(update) {
  const { setting, rows, gone } = update;
  const drawn = table.sheet;
  const events = applyUpdate(update);
  const repaint = setting || rows || gone || !connected;
  connected = true;
  answered = table.element;
  Object.assign(rulebookLanguages, setting?.rulebook);
  stayAwake(Boolean(table.rulebook?.calls));
  if (repaint) paint();
  if (gone) clearNotice();

  const first = !parts;
  if (first) store(localStorage, seated, true);
  parts ??= { log: mountLog($(".log"), table), sheet: mountSheet() };
  if (table.sheet !== drawn || rows) parts.sheet(table.sheet);
  parts.log(update);
  if (first) navigate();
  if (setting && setting.origins.join(" ") !== document.documentElement.dataset.origins) import("./skin/origins.js");
  for (const name of events) table.events.dispatchEvent(new CustomEvent(name, { detail: update }));
}

/**
 * A browser may never again try a script that once failed to load, so the first try waits until the server answers.
 * @template T
 * @param {{load: () => Promise<T>}} feature
 */
async function fetchScript(feature) {
  if (!fetched.has(feature)) await get(`${table.api}/me`);
  const script = await arrived(feature.load());
  fetched.add(feature);
  return script;
}

function mountSheet() {
  /** @type {(open: typeof act, offered: typeof mayAct) => import("./sheet.js").Handler} */
  const handler = (open, offered) => (node, event) =>
    pressing(() => openOnSheet(node.element ?? "", () => open(table, node), offered))(event);
  return painter($(".paper"), {
    act: handler(act, mayAct),
    explain: handler(async (...about) => (await fetchScript(explainer)).open(...about), mayRead),
    rowOf,
  });
}

/**
 * Opens a dialog about an element that the sheet in view draws, which may be of another sheet. It stays for as long
 * as the sheet is in view and the member may have that dialog.
 * @type {(element: string, open: () => Promise<Dialog | undefined>, offered: typeof mayAct) => Promise<void>}
 */
async function openOnSheet(element, open, offered) {
  const id = table.element;
  const dialog = await open();
  if (!dialog) return;
  const check = () => {
    const row = rowOf(sheetOf(element));
    if (inView()?.id !== id || !row || !offered(row)) dialog.close();
  };
  table.events.addEventListener("update", check, { signal: dialog.signal });
  check();
}

/** An EventSource does not say why it failed, so this asks whether the member is still one. */
async function lost() {
  connected = false;
  if (parts) paint();
  const answer = await get(`${table.api}/me`).catch((problem) => problem);
  if (answer.campaign && !answer.member) location.replace("./");
  if (answer.status === 401 || answer.status === 404) turnAway(answer);
}

/**
 * A GM's new link for themself ends the token that would ask how that write ended. A repeat gives the seat back.
 * @param {import("./write.js").Write} write
 */
async function regainSeat({ outcome, method, path: address, key }) {
  if (outcome !== "unknown" || !address.endsWith("/token")) return;
  await request(method, address, {}, { "Idempotency-Key": key });
  location.reload();
}

/** @param {Error} problem */
function turnAway(problem) {
  stop();
  parts = undefined;
  leavePanel.abort();
  closeDialogs();
  clearNotice();
  document.title = "fabledc";
  const why = load(localStorage, seated) ? new Error(t("unseated")) : problem;
  show(
    bar(h("h1", {}, "fabledc")),
    h("main.narrow.stack", {}, problemNote(why), h("a", { href: "./" }, common("home"))));
}

function navigate() {
  if (!parts) return;
  leavePanel.abort();
  panel = offeredPanel(location.hash.slice(1), table);
  const own = table.roster.find((item) => item.owners.includes(table.me.id));
  const element = sheetInAddress() || table.element || own?.id || "";
  if (element !== table.element) {
    table.element = element;
    table.sheet = undefined;
    parts.sheet(undefined);
    restart();
  }
  choosePane("sheet");
  $(".stage").scrollTop = 0;
  showPanel();
}

/** A panel that does not come says why in its place, and is tried again when the server is next heard. */
async function showPanel() {
  leavePanel.abort();
  if (!panel) return;
  leavePanel = new AbortController();
  const { signal } = leavePanel;
  try {
    const module = await fetchScript(panel);
    if (!signal.aborted) await module.show($(".panel"), table, signal);
  } catch (error) {
    if (!(error instanceof Problem) || signal.aborted) throw error;
    const retry = h("button", { onclick: pressing(showPanel) }, common("retry"));
    patch($(".panel"), h("section.card.stack", { key: "problem" }, problemNote(error), h("footer", {}, retry)));
    table.events.addEventListener("update", showPanel, { signal });
  }
}

/** @param {string} name */
function choosePane(name) {
  pane = name;
  paint();
}

/** A link to what is already open must still show its top and, on a phone, its pane. @param {any} event */
function followLink(event) {
  if (!event.target.closest("a")) return;
  choosePane("sheet");
  $(".stage").scrollTop = 0;
}

function paint() {
  const [call] = calls(table);
  const element = inView();
  const aboveSheet = element ? toolbar(element) : answered === table.element && welcome();
  document.title = [call && `● ${call.words}`, element?.name, table.campaign.name].filter(Boolean).join(" · ");
  show(
    bar(
      h("h1", {}, table.campaign.name, h("small", {}, table.rulebook?.name)),
      h("span.connection", { role: "status" }, !connected && t("lost")),
      menu(),
      h("span.me", {}, table.me.name, h("small", {}, common(table.me.role)))),
    h("div.table", { "data-pane": pane },
      h("nav.party", { onclick: followLink, "aria-label": t("party") }, showRoster(table, panel ? "" : table.element)),
      h("section.fight", { onclick: followLink, "aria-label": t("fight") }, showFight(table)),
      h("main.stage", { tabindex: 0 },
        panel ? h("div.panel", { key: panel.id }) : aboveSheet,
        h("div.paper", { hidden: Boolean(panel) || !element })),
      h("aside.log", { "aria-label": t("log") }),
      h("nav.panes", { "aria-label": t("panes") }, /** @type {const} */ (["party", "sheet", "log"]).map(paneButton))));
  centreTurns();
}

function menu() {
  /** @type {(href: string, current: boolean, title: string) => View} */
  const link = (href, current, title) => h("a", { href, "aria-current": current }, title);
  return h("nav", { onclick: followLink, "aria-label": table.campaign.name },
    link(table.element ? `#sheet/${table.element}` : "#", !panel?.title, t("table")),
    panels.map(({ id, title }) => title && offeredPanel(id, table) && link(`#${id}`, id === panel?.id, title)));
}

/** @param {"party" | "sheet" | "log"} name */
const paneButton = (name) =>
  h("button.quiet", { "aria-pressed": name === pane, onclick: () => choosePane(name) },
    icon(name === "log" ? "die" : name), t(name));

/** @param {RosterItem} element */
function sharingOf({ readers, onlooker, mayAct: isTheirs, seen }) {
  if (onlooker) return "onlooker";
  if (!isTheirs) return "readOnly";
  if (readers === "all") return "all";
  if (readers.length > 0) return "some";
  return seen ? "seen" : "private";
}

/** @param {RosterItem} element */
function toolbar(element) {
  /** @param {import("./features.js").Tool} tool */
  function button(tool) {
    const open = async () => (await fetchScript(tool)).open(table, element);
    const onclick = pressing(() => openOnSheet(element.id, open, tool.offered));
    return h("button.quiet", { onclick }, icon(tool.icon), tool.title);
  }
  // The roster numbers the sheets that have the same name, and a layout does not.
  const numberedName = table.sheet && table.sheet.name !== element.name && element.name;
  return h("div.toolbar", {},
    h("p", {}, h("strong", {}, dotted(numberedName, element.kind)), h("span", {}, t(sharingOf(element)))),
    tools.map((tool) => tool.offered(element) && button(tool)));
}

function welcome() {
  const { rulebook, me, element } = table;
  const isGM = me.role === "gm";
  const absence = element && (table.whyAbsent?.(element) ?? t(isGM ? "removed" : "gone"));
  return h("div.welcome", {},
    icon("die"),
    h("h2", {}, absence || t("welcome", me)),
    rulebook && h("p", { lang: rulebook.language }, rulebook.description),
    rulebook && h("p", {}, t(rulebook.kinds[0] ? "choose" : "open")),
    h("div.inline", {},
      rulebook?.kinds[0] && h("a.button.primary", { href: "#new" }, t("create", rulebook.kinds[0])),
      isGM && offeredPanel("members", table) && h("a.button", { href: "#members" }, t("invite"))));
}

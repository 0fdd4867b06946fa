// The parts of the pages that are loaded only when they are wanted.
import { phrases } from "./words/shell.js";

const t = phrases("features");

/**
 * A panel takes the sheet's place on the table page, at #id. With a title it is linked from the bar.
 * Its module's show fills the host, and the signal aborts when the member goes elsewhere.
 * @type {{id: string, title?: string, offered?: (table: Table) => boolean,
 *   load: () => Promise<{show: (host: HTMLElement, table: Table, signal: AbortSignal) => unknown}>}[]}
 */
export const panels = [
  { id: "new", load: () => import("./wizard.js") },
  { id: "members", title: t("members"), load: () => import("./members.js") },
  { id: "skin", title: "Skin", offered: (table) => Boolean(table.rulebook) && (table.me.role === "gm" || table.operator), load: () => import("./skin/tab.js") },
];

/**
 * A tool is a button above the sheet.
 * @type {{title: string, icon: Parameters<typeof import("./icon.js").icon>[0], offered?: (element: RosterItem) => boolean,
 *   load: () => Promise<{open: (table: Table, element: RosterItem) => unknown}>}[]}
 */
export const tools = [
  { title: t("history"), icon: "history", load: () => import("./history.js") },
  { title: t("sharing"), icon: "share", offered: (element) => element.mayAct, load: () => import("./sharing.js") },
  { title: t("embed"), icon: "embed", offered: (element) => element.mayAct, load: () => import("./embed/links.js") },
];

/**
 * A section follows the campaigns on the home page of someone who is signed in.
 * @type {(() => Promise<{show: (host: HTMLElement, identity: Identity) => unknown}>)[]}
 */
export const sections = [
  () => import("./scores-home.js"),
  () => import("./skin/tile.js"),
];

// The parts of the pages that are loaded only when they are wanted.
import { phrases } from "./words/shell.js";

const t = phrases("features");

/**
 * A panel takes the sheet's place on the table page, at #id. With a title it is linked from the bar.
 * Its module's show fills the host, and the signal aborts when the member goes elsewhere.
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} [title]
 * @property {(table: Table) => boolean} [offered]
 * @property {() => Promise<{show: (host: HTMLElement, table: Table, signal: AbortSignal) => unknown}>} load
 */

/** @param {Table} table */
const isGM = (table) => table.me.role === "gm";

/** @param {Table} table */
const maySkin = (table) => Boolean(table.rulebook) && (isGM(table) || table.operator);

/** @type {Panel[]} */
export const panels = [
  { id: "new", offered: (table) => Boolean(table.rulebook?.kinds.length), load: () => import("./wizard.js") },
  { id: "removed", offered: isGM, load: () => import("./removal.js") },
  { id: "members", title: t("members"), load: () => import("./members.js") },
  { id: "skin", title: "Skin", offered: maySkin, load: () => import("./skin/tab.js") },
];

/** @type {(id: string, table: Table) => Panel | undefined} */
export const offeredPanel = (id, table) => panels.find((panel) => panel.id === id && panel.offered?.(table) !== false);

/**
 * A tool is a button above the sheet. The dialog that its module opens is closed once the tool is no longer offered.
 * @typedef {object} Tool
 * @property {string} title
 * @property {Parameters<typeof import("./icon.js").icon>[0]} icon
 * @property {(element: RosterItem) => boolean} offered
 * @property {() => Promise<{open: (table: Table, element: RosterItem) => Dialog | Promise<Dialog>}>} load
 */

/** @param {RosterItem} element */
export const mayAct = (element) => element.mayAct;

/** @param {RosterItem} element */
export const mayRead = (element) => !element.onlooker;

/** @type {Tool[]} */
export const tools = [
  { title: t("history"), icon: "history", offered: mayRead, load: () => import("./history.js") },
  { title: t("sharing"), icon: "share", offered: mayAct, load: () => import("./sharing.js") },
  { title: t("embed"), icon: "embed", offered: mayAct, load: () => import("./embed/links.js") },
  { title: t("remove"), icon: "remove", offered: mayAct, load: () => import("./removal.js") },
];

/**
 * A section follows the campaigns on the home page of someone who is signed in.
 * @type {(() => Promise<{show: (host: HTMLElement, identity: Identity) => unknown}>)[]}
 */
export const sections = [
  () => import("./operator.js"),
  () => import("./scores-home.js"),
  () => import("./skin/tile.js"),
];

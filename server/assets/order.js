// The turn order of a fight, and what waits for the member. Both stay in view, whichever sheet or pane is open.
import { h, viewCache } from "./dom.js";
import { dotted } from "./text.js";
import { textOf } from "./value.js";
import { showVitals } from "./vitals.js";
import { phrases } from "./words/table.js";

/** @typedef {{sheet: RosterItem, words: string}} Call */

const t = phrases("order");
const cachedPlace = viewCache();

/**
 * Lists the sheets that keep a turn order. Where several keep the same one, a sheet that is not itself in it
 * speaks for them.
 * @param {Table} table
 */
function orderKeepers({ roster }) {
  /** @type {Map<string, RosterItem & {order: Order}>} */
  const keepers = new Map();
  for (const item of roster) {
    const { id, order } = item;
    if (!order) continue;
    const same = String(order.sheets);
    if (!keepers.has(same) || !order.sheets.includes(id)) keepers.set(same, { ...item, order });
  }
  return [...keepers.values()];
}

/**
 * Lists the ids in the turn orders, or just those whose turn it is.
 * @type {(table: Table, part: keyof Order) => string[]}
 */
export const inOrder = (table, part) => orderKeepers(table).flatMap(({ order }) => order[part]);

/** A GM plays the sheets that no player owns. @type {(table: Table, item: RosterItem) => boolean} */
function plays({ me, members }, { owners }) {
  if (owners.includes(me.id)) return true;
  return me.role === "gm" && !members.some(({ id, role }) => role === "player" && owners.includes(id));
}

/** Lists what the table waits for from the member. @type {(table: Table) => Call[]} */
export function calls(table) {
  const turn = new Set(inOrder(table, "turn"));
  const own = table.roster.filter((sheet) => (sheet.waiting || turn.has(sheet.id)) && plays(table, sheet));
  const turns = own.filter(({ id }) => turn.has(id)).map((sheet) => ({ sheet, words: t("yours", sheet) }));
  // One spell on many of a GM's monsters is one call, which leads to each in turn.
  const awaited = [...new Set(own.flatMap(({ waiting = [] }) => waiting))].map((what) => {
    const [sheet, ...others] = own.filter(({ waiting }) => waiting?.includes(what));
    return { sheet, words: t(others.length ? "waitingMany" : "waiting", { ...sheet, what, more: others.length }) };
  });
  return [...turns, ...awaited];
}

/** @type {(table: Table, keeper: RosterItem & {order: Order}) => Content} */
function showCaption({ me }, { id, name, status = [], readers, order }) {
  const isInIt = order.sheets.includes(id);
  const isUnshared = !isInIt && me.role === "gm" && readers.length === 0;
  return h("p.fight-name", { key: `name ${id}` },
    isInIt ? t("title") : h("a", { href: `#sheet/${id}` }, dotted(name, ...status.map((tag) => textOf(tag)))),
    isUnshared && h("span.tag.warning", {}, t("unshared")));
}

/** @type {(table: Table, keeper: RosterItem & {order: Order}) => Content} */
function showOrder({ roster }, { id, order }) {
  const sheets = order.sheets.flatMap((sheet) => roster.find((item) => item.id === sheet) ?? []);
  return h("ol.order", { key: `order ${id}`, "aria-label": t("title") }, sheets.map((sheet) => {
    const hasTurn = order.turn.includes(sheet.id);
    return cachedPlace(sheet, [hasTurn], () => h("li", { key: sheet.id, "aria-current": hasTurn && "step" },
      h("a.entrant", { href: `#sheet/${sheet.id}`, title: sheet.name }, showVitals(sheet))));
  }));
}

/**
 * The calls are in a live region, which is always there so that a screen reader hears the first one too.
 * @type {(table: Table) => Content}
 */
export function showFight(table) {
  const [first, ...others] = orderKeepers(table);
  const links = calls(table).map(({ sheet, words }) => h("a.call", { key: words, href: `#sheet/${sheet.id}` }, words));
  return [
    first && showCaption(table, first),
    h("div.calls", { role: "status", "aria-atomic": false }, links),
    first && showOrder(table, first),
    others.map((keeper) => [showCaption(table, keeper), showOrder(table, keeper)]),
  ];
}

/** @type {WeakMap<Element, Element>} */
const centred = new WeakMap();

/** Scrolls each order to whoever acts now. It does so once a turn, so that the member may look elsewhere. */
export function centreTurns() {
  for (const list of document.querySelectorAll(".order")) {
    const current = list.querySelector("[aria-current=step]");
    if (!(current instanceof HTMLElement) || centred.get(list) === current) continue;
    centred.set(list, current);
    list.scrollLeft = current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2;
  }
}

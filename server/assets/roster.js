// The sheets that a member knows, and how each fares.
import { h } from "./dom.js";
import { icon } from "./icon.js";
import { inOrder } from "./order.js";
import { aimAt, toggleMark } from "./targets.js";
import { dotted } from "./text.js";
import { showVitals } from "./vitals.js";
import { phrases } from "./words/table.js";

/** @typedef {{isOpen: boolean, hasTurn: boolean, aim?: boolean}} RowState */

const t = phrases("roster");

/**
 * An update replaces the items that it changes, so other rows are reused while their state is the same.
 * @type {WeakMap<RosterItem, {state: string, view: View}>}
 */
const rows = new WeakMap();

/** @type {(item: RosterItem, table: Table, state: RowState) => View} */
function showRow(item, table, { isOpen, hasTurn, aim }) {
  const { id, kind, waiting = [] } = item;
  const owners = table.members.filter((member) => member.id !== table.me.id && item.owners.includes(member.id));
  const note = dotted(kind, ...owners.map((owner) => owner.name));
  const flags = [...(hasTurn ? [t("turn")] : []), ...new Set(waiting)];
  const aiming = { "aria-pressed": aim, "aria-label": t("aim", item), title: t("aim", item) };
  return h("li", { key: id, "data-sheet": id },
    h("a.entrant", { href: `#sheet/${id}`, "aria-current": isOpen }, showVitals(item, note, flags)),
    aim !== undefined && h("button.quiet.aim", { ...aiming, onclick: () => toggleMark(table, id) }, icon("target")));
}

/** @type {(table: Table, current: string) => Content} */
export function showRoster(table, current) {
  const { roster, me, rulebook } = table;
  const turn = inOrder(table, "turn");
  /** @param {RosterItem} item */
  function row(item) {
    const rowState = { isOpen: item.id === current, hasTurn: turn.includes(item.id), aim: aimAt(table, item) };
    const state = String(Object.values(rowState));
    if (rows.get(item)?.state !== state) rows.set(item, { state, view: showRow(item, table, rowState) });
    return rows.get(item)?.view;
  }
  /** @param {RosterItem} item */
  const groupOf = ({ owners, onlooker }) => (onlooker ? "seen" : owners.includes(me.id) ? "mine" : "others");
  /** @param {ReturnType<typeof groupOf>} name */
  function group(name) {
    const items = roster.filter((item) => groupOf(item) === name);
    return items.length > 0 && [h("h2.caption", {}, t(name)), h("ul", {}, items.map(row))];
  }
  return [
    group("mine"),
    group("others"),
    group("seen"),
    rulebook?.kinds[0] && h("a.button.create", { href: "#new" }, icon("plus"), t("create")),
    rulebook && me.role === "gm" && h("a.removed", { href: "#removed" }, t("removed")),
  ];
}

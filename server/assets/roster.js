// The elements that a member may read. A GM's also shows how each fares in a fight.
import { h } from "./dom.js";
import { icon } from "./icon.js";
import { showNumber } from "./numbers.js";
import { dotted } from "./text.js";
import { gauge } from "./value.js";
import { phrases } from "./words/table.js";

/** @typedef {import("./dom.js").View} View */

const t = phrases("roster");

/** An update replaces the items that it changes, so other rows are reused. @type {WeakMap<RosterItem, View>} */
const rows = new WeakMap();

/** @type {(item: RosterItem, table: Table, current: boolean) => View} */
function showRow(item, { me, members }, current) {
  const { id, name, kind, health, meter, status } = item;
  const owners = members.filter((member) => member.id !== me.id && item.owners.includes(member.id));
  return h("li", { key: id }, h("a.entrant", { href: `#sheet/${id}`, "aria-current": current },
    h("strong", {}, name),
    health && h("span.health", {}, showNumber(health), meter && h("span.of", {}, ` / ${showNumber(meter.of)}`)),
    h("small", {}, dotted(kind, ...owners.map((owner) => owner.name))),
    meter && gauge(meter, "bar", t("health", item)),
    status && h("span.status", {}, status.map((words) => h("span.tag", {}, words)))));
}

/** @type {(table: Table, current: string) => import("./dom.js").Content} */
export function showRoster(table, current) {
  const { roster, me, rulebook } = table;
  /** @param {RosterItem} item */
  function row(item) {
    if (item.id === current) return showRow(item, table, true);
    if (!rows.has(item)) rows.set(item, showRow(item, table, false));
    return rows.get(item);
  }
  /** @type {(title: string, items: RosterItem[]) => import("./dom.js").Content} */
  const group = (title, items) => items.length > 0 && [h("h2.caption", {}, title), h("ul", {}, items.map(row))];
  return [
    group(t("mine"), roster.filter((item) => item.owners.includes(me.id))),
    group(t("others"), roster.filter((item) => !item.owners.includes(me.id))),
    rulebook && h("a.button.create", { href: "#new" }, icon("plus"), t("create")),
    rulebook && me.role === "gm" && h("a.removed", { href: "#removed" }, t("removed")),
  ];
}

// The elements that a member may read. A GM's also shows how each fares in a fight.
import { h } from "./dom.js";
import { icon } from "./icon.js";
import { gauge } from "./sheet.js";
import { phrases } from "./words/table.js";

const t = phrases("roster");

/** @type {(table: Table, current: string) => import("./dom.js").Content} */
export function showRoster({ roster, me, members, rulebook }, current) {
  const names = new Map(members.map((member) => [member.id, member.name]));
  /** @param {RosterItem} item */
  const row = (item) => h("li", { key: item.id }, h("a.entrant", { href: `#sheet/${item.id}`, "aria-current": item.id === current },
    h("strong", {}, item.name),
    item.health && h("span.health", {}, item.health, item.meter && h("span.of", {}, ` / ${item.meter.of}`)),
    h("small", {}, [item.kind, ...item.owners.filter((id) => id !== me.id).map((id) => names.get(id))].filter(Boolean).join(" · ")),
    item.meter && gauge(item.meter, "bar", t("health", item)),
    item.status && h("span.status", {}, item.status.map((status) => h("span.tag", {}, status)))));
  const groups = Object.groupBy(roster, (item) => (item.owners.includes(me.id) ? "mine" : "others"));
  return [
    /** @type {const} */ (["mine", "others"]).map((group) => groups[group] && [h("h2.caption", {}, t(group)), h("ul", {}, groups[group].map(row))]),
    rulebook && h("a.button.create", { href: "#new" }, icon("plus"), t("create")),
  ];
}

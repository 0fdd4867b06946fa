// The sheets that a member knows, and how each fares.
import { h, viewCache } from "./dom.js";
import { icon } from "./icon.js";
import { inOrder } from "./order.js";
import { aimAt, toggleMark } from "./targets.js";
import { dotted } from "./text.js";
import { showVitals } from "./vitals.js";
import { phrases } from "./words/table.js";

const t = phrases("roster");

// An update replaces only the items that it changes, so the others keep their views.
const cachedLink = viewCache();
const cachedRow = viewCache();

/** @type {(table: Table, item: RosterItem, isOpen: boolean, hasTurn: boolean) => View} */
function showLink({ me, members }, item, isOpen, hasTurn) {
  const owners = members.filter(({ id }) => id !== me.id && item.owners.includes(id)).map(({ name }) => name);
  return cachedLink(item, [isOpen, hasTurn, owners], () => {
    const flags = [...(hasTurn ? [t("turn")] : []), ...new Set(item.waiting)];
    const vitals = showVitals(item, dotted(item.kind, ...owners), flags);
    return h("a.entrant", { href: `#sheet/${item.id}`, "aria-current": isOpen }, vitals);
  });
}

/** @type {(table: Table, item: RosterItem, link: View) => View} */
function showRow(table, item, link) {
  const { id } = item;
  const aim = aimAt(table, item);
  return cachedRow(link, [aim], () => {
    const title = t("aim", item);
    const aiming = { "aria-pressed": aim, "aria-label": title, title, onclick: () => toggleMark(table, id) };
    return h("li", { key: id, "data-sheet": id },
      link, aim !== undefined && h("button.quiet.aim", aiming, icon("target")));
  });
}

/** @type {(table: Table, current: string) => Content} */
export function showRoster(table, current) {
  const { roster, me, rulebook } = table;
  const turn = inOrder(table, "turn");
  /** @param {RosterItem} item */
  const row = (item) => showRow(table, item, showLink(table, item, item.id === current, turn.includes(item.id)));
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

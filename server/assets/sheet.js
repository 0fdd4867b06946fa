// Paints a sheet that the server has drawn. It knows nothing of the page that it is on.
import { $, h, patch } from "./dom.js";
import { icon } from "./icon.js";
import { phrases } from "./words/sheet.js";

/** @typedef {import("./dom.js").View} View */

const t = phrases("sheet");

/**
 * Completes a drawing, whose unchanged nodes come as keys alone, from the one before it.
 * @param {Sheet} sheet
 * @param {Sheet} [earlier]
 * @returns {Sheet}
 */
export const complete = (sheet, earlier) => ({ ...sheet, root: merge(sheet.root, earlier?.root) });

/** @type {(node: SheetNode, earlier?: SheetNode) => SheetNode} */
function merge(node, earlier) {
  if (!node.type) return earlier ?? node;
  if (!node.children || !earlier?.children) return node;
  const known = new Map(earlier.children.map((child) => [child.key, child]));
  return { ...node, children: node.children.map((child) => merge(child, known.get(child.key))) };
}

/** Describes a field's value. @type {(value?: Value) => View} */
export function showValue({ kind, text = "", head = [], items = [] } = {}) {
  if (kind === "yes" || kind === "no") return h("span.flag", { role: "img", "aria-label": t(kind), "data-yes": kind === "yes" }, kind === "yes" && icon("yes"));
  if (!kind || kind === "number") return h("span", {}, text || "–");
  if (!items.length) return h("span.none", {}, "–");
  if (kind === "list") return h("ul.items", {}, items.map((item) => h("li", {}, showValue(item))));
  if (kind === "pairs") return h("dl.pairs", {}, items.map((item, i) => h("div", {}, h("dt", {}, head[i]), h("dd", {}, showValue(item)))));
  return h("div.scroller", { tabindex: 0 }, h("table", {},
    h("thead", {}, h("tr", {}, head.map((label) => h("th", {}, label)))),
    h("tbody", {}, items.map((row) => h("tr", {}, row.items?.map((cell) => h("td", {}, showValue(cell))))))));
}

/** Describes a bar, pips or a clock. @type {(meter: Meter, style: string, label: string) => View} */
export function gauge({ amount, max }, style, label) {
  const held = Math.max(0, Math.min(amount, max));
  const attributes = { role: "meter", "aria-label": label, "aria-valuenow": held, "aria-valuemin": 0, "aria-valuemax": max };
  if (style === "bar") return h("div.track", { ...attributes, style: { "--share": max > 0 ? held / max : 0 } });
  const parts = Array.from({ length: max }, (_, i) => i + 1 <= held);
  if (style === "pips") return h("div.pips", attributes, parts.map((filled) => h("i", { "data-filled": filled })));
  /** @param {number} i */
  const rim = (i) => `${Math.sin((2 * Math.PI * i) / max) * 20} ${Math.cos((2 * Math.PI * i) / max) * -20}`;
  return h("svg.clock", { ...attributes, viewBox: "-22 -22 44 44" }, parts.map((filled, i) =>
    h("path", { "data-filled": filled, d: `M0 0L${rim(i)}A20 20 0 0 1 ${rim(i + 0.5)}A20 20 0 0 1 ${rim(i + 1)}Z` })));
}

/** A long collection is put on the page in batches of this many members, so that the page never stops answering. */
const batch = 50;
let painters = 0;

/**
 * Makes the function that paints each complete drawing into the host. Open tabs stay open.
 * @param {Element} host
 * @param {Partial<Record<"act" | "explain", (node: SheetNode, event: Event) => unknown>>} handlers
 * @returns {(sheet?: Sheet) => void}
 */
export function painter(host, { act, explain } = {}) {
  const prefix = `sheet${++painters}`;
  /** @type {WeakMap<SheetNode, View>} */
  let views = new WeakMap();
  /** @type {Map<string, string>} */
  const openTabs = new Map();
  /** How many members each long collection shows so far. @type {Map<string, number>} */
  const unrolled = new Map();
  /** @type {Sheet | undefined} */
  let shown;
  /** The id of a node to describe again, with all above it. */
  let stale = "";

  /** @type {(node: SheetNode, above: string) => View} */
  function view(node, above) {
    const id = `${above}-${node.key}`;
    const found = (!stale.startsWith(`${id}-`) && views.get(node)) || describe(node, id);
    views.set(node, found);
    return found;
  }

  /** @type {(node: SheetNode, id: string) => View} */
  function describe(node, id) {
    const { type, label = "", children = [] } = node;
    const base = { key: node.key, style: node.look };
    const inside = () => children.map((child) => view(child, id));
    switch (type) {
      case "text":
        return h(`div.text.${node.style ?? "body"}`, base, h(node.style === "title" ? "h2" : "p", {}, node.value?.text), editor(node));
      case "field":
        return h("div.field", { ...base, style: { ...node.look, ...width(node.value) }, "data-shape": shape(node.value) }, h("span.label", {}, label), reading(node));
      case "meter":
        return h("div.meter", { ...base, "data-style": node.style }, h("span.label", {}, label), reading(node),
          node.meter && gauge(node.meter, node.style ?? "bar", label));
      case "button":
        return h("button.action", { ...base, "aria-haspopup": node.asks && "dialog", onclick: (/** @type {Event} */ event) => act?.(node, event) }, label);
      case "media":
        return node.style === "image"
          ? h("img.media", { ...base, src: node.source, alt: label })
          : h(`${node.style}.media`, { ...base, src: node.source, "aria-label": label, controls: true, preload: "metadata" });
      case "grid": {
        const { columns = 3 } = node;
        return h("div.grid", { ...base, style: { ...node.look, "--columns": columns, "--fewer": columns % 2 ? columns : columns / 2 } }, inside());
      }
      case "group":
        return h("section.group", base, label && h("h3", {}, label), inside());
      case "tabs":
        return h("div.tabs", base, tabs(children, id));
      case "collection":
        return h("div.collection", base, children.length ? members(children, id) : h("p.none", {}, t("empty")));
      default:
        return h(`div.${type}`, base, inside());
    }
  }

  /** @type {(children: SheetNode[], id: string) => View[]} */
  function members(children, id) {
    const count = unrolled.get(id) ?? batch;
    if (count < children.length) {
      requestAnimationFrame(() => setTimeout(() => {
        if ((unrolled.get(id) ?? batch) !== count) return;
        unrolled.set(id, count + batch);
        stale = `${id}-`;
        paint(shown);
        stale = "";
      }));
    }
    return children.slice(0, count).map((child) => view(child, id));
  }

  /** @param {SheetNode} node */
  const editor = (node) => node.action &&
    h("button.quiet.edit", { "aria-label": t("edit", node), "aria-haspopup": "dialog", onclick: (/** @type {Event} */ event) => act?.(node, event) }, icon("edit"));

  /** @param {SheetNode} node */
  function reading(node) {
    const { label, value } = node;
    const words = value?.text ?? t(value?.kind === "yes" ? "yes" : "no");
    return h("div.value", {},
      node.derived
        ? h("button.derived", { "aria-label": t("explain", { label, value: words }), onclick: (/** @type {Event} */ event) => explain?.(node, event) }, showValue(value))
        : showValue(value),
      node.meter && h("span.of", {}, ` / ${node.meter.of}`),
      editor(node));
  }

  /** @type {(children: SheetNode[], id: string) => View[]} */
  function tabs(children, id) {
    const open = Math.max(0, children.findIndex((child) => child.key === openTabs.get(id)));
    /** @param {number} i */
    const choose = (i) => {
      const { key } = children[(i + children.length) % children.length];
      openTabs.set(id, key);
      for (const inner of unrolled.keys()) if (i !== open && inner.startsWith(`${id}-`)) unrolled.delete(inner);
      views = new WeakMap();
      paint(shown);
      $(`#${id}-tab${key}`, host).focus();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const next = { ArrowLeft: open - 1, ArrowRight: open + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      choose(next);
    };
    const { key } = children[open];
    return [
      h("div.tablist", { role: "tablist", onkeydown }, children.map((child, i) => h("button", {
        key: child.key, id: `${id}-tab${child.key}`, role: "tab", "aria-selected": i === open, tabindex: i === open ? 0 : -1, onclick: () => choose(i),
      }, child.tab))),
      h("div", { key, role: "tabpanel", "aria-labelledby": `${id}-tab${key}` }, view(children[open], id)),
    ];
  }

  /** @param {Sheet} [sheet] */
  function paint(sheet) {
    shown = sheet;
    if (!sheet) unrolled.clear();
    patch(host, sheet && h("article.sheet", {
      lang: sheet.language, "aria-label": sheet.name, style: sheet.look, "data-theme": sheet.theme,
    }, view(sheet.root, prefix)));
  }
  return paint;
}

/** Says how long a figure is, if a tile may have to shrink it. @param {Value} [value] */
const width = ({ kind, text = "" } = {}) => kind === "number" && text.length > 3 && { "--digits": text.length };

/** Says how much room a value needs. @param {Value} [value] */
function shape({ kind, text = "" } = {}) {
  if (kind) return { list: "block", pairs: "block", table: "block" }[kind] ?? "figure";
  return text.length > 32 || text.includes("\n") ? "block" : "words";
}

// Paints a sheet that the server has drawn. It knows nothing of the page that it is on.
import { $, h, patch } from "./dom.js";
import { icon } from "./icon.js";
import { showNumber } from "./numbers.js";
import { secretMark } from "./secret.js";
import { directionOfLanguage } from "./text.js";
import { gauge, showText, showValue, textOf } from "./value.js";
import { otherSheet } from "./vitals.js";
import { phrases } from "./words/sheet.js";

/** @typedef {(node: SheetNode, event: Event) => unknown} Handler */

const t = phrases("sheet");

/** A long collection is put on the page in batches of this many members, so that the page never stops answering. */
const batch = 50;
/** A tile has room for a figure of this many characters at its full size. */
const longestFigure = 3;
/** A longer text than this goes below its label. */
const longestInlineText = 32;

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

let painters = 0;

/**
 * Makes the function that paints each complete drawing into the host. Open tabs stay open.
 * @param {Element} host
 * @param {{act?: Handler, explain?: Handler, rowOf?: (sheet: string) => Vitals | undefined}} page
 * @returns {(sheet?: Sheet) => void}
 */
export function painter(host, { act, explain, rowOf } = {}) {
  const prefix = `sheet${++painters}`;
  /** @type {WeakMap<SheetNode, View>} */
  let views = new WeakMap();
  /** @type {Map<string, string>} */
  const openTabs = new Map();
  /** How many members each long collection shows so far. @type {Map<string, number>} */
  const shownMembers = new Map();
  /** @type {Sheet | undefined} */
  let shown;
  /** The id of a node to describe again, with all above it. */
  let stale = "";
  /** The ids of the nodes that show the page's roster, and of all above them. They are described on each paint. */
  const following = new Set();

  /** @type {(node: SheetNode, above: string) => View} */
  function view(node, above) {
    const id = `${above}-${node.key}`;
    const isStale = stale.startsWith(`${id}-`) || following.has(id);
    const found = (!isStale && views.get(node)) || describe(node, id);
    views.set(node, found);
    return found;
  }

  /** @type {(node: SheetNode, id: string) => View} */
  function describe(node, id) {
    const { type, label = "", children = [] } = node;
    const base = { key: node.key, style: node.look };
    const inside = () => children.map((child) => view(child, id));
    switch (type) {
      case "text": {
        const words = showText(node.style === "title" ? "h2" : "p", textOf(node.value));
        return h(`div.text.${node.style ?? "body"}`, base, words, secretMark(node.secret), editor(node));
      }
      case "field": {
        const style = { ...node.look, ...figureWidth(node.value) };
        return h("div.field", { ...base, style, "data-shape": shape(node.value) }, labelled(node));
      }
      case "meter":
        return h("div.meter", { ...base, "data-style": node.style },
          labelled(node), node.meter && gauge(node.meter, node.style ?? "bar", label));
      case "button":
        return h("button.action", { ...base, "aria-haspopup": node.asks && "dialog", onclick: on(act, node) },
          label, secretMark(node.secret));
      case "media":
        return media(node, base);
      case "grid": {
        const { columns = 3 } = node;
        const fewer = columns % 2 ? columns : columns / 2;
        return h("div.grid", { ...base, style: { ...node.look, "--columns": columns, "--fewer": fewer } }, inside());
      }
      case "group":
        return h("section.group", base, label && h("h3", {}, label), inside());
      case "tabs":
        return h("div.tabs", base, tabs(children, id));
      case "collection":
        return h("div.collection", base,
          secretMark(node.secret), children.length ? members(children, id) : h("p.none", {}, t("empty")));
      case "refs":
        return h("div.refs", base, children.length ? h("ol", {}, inside()) : h("p.none", {}, t("nobody")));
      case "ref":
        for (const { index } of `${id}-`.matchAll(/-/g)) following.add(id.slice(0, index));
        return otherSheet(node, rowOf?.(node.element ?? "") ?? { name: "" }, inside());
      default:
        return h(`div.${type}`, base, secretMark(node.secret), inside());
    }
  }

  /** @type {(children: SheetNode[], id: string) => View[]} */
  function members(children, id) {
    const count = shownMembers.get(id) ?? batch;
    if (count < children.length) {
      requestAnimationFrame(() => setTimeout(() => {
        if ((shownMembers.get(id) ?? batch) !== count) return;
        shownMembers.set(id, count + batch);
        stale = `${id}-`;
        paint(shown);
        stale = "";
      }));
    }
    return children.slice(0, count).map((child) => view(child, id));
  }

  /** @param {SheetNode} node */
  function editor(node) {
    const attributes = { "aria-label": t("edit", node), "aria-haspopup": "dialog", onclick: on(act, node) };
    return node.action && h("button.quiet.edit", attributes, icon("edit"));
  }

  /** Describes a node's label and its value. @param {SheetNode} node */
  function labelled(node) {
    const { label, value, meter } = node;
    let shownValue = showValue(value);
    if (node.derived) {
      const words = textOf(value) || t(value?.kind === "yes" ? "yes" : "no");
      const attributes = { "aria-label": t("explain", { label, value: words }), onclick: on(explain, node) };
      shownValue = h("button.derived", attributes, shownValue);
    }
    const outOf = meter && h("span.of", {}, " / ", h("bdi", {}, showNumber(meter.of)));
    return [h("span.label", {}, label, secretMark(node.secret)), h("div.value", {}, shownValue, outOf, editor(node))];
  }

  /** @type {(children: SheetNode[], id: string) => View[]} */
  function tabs(children, id) {
    const open = Math.max(0, children.findIndex((child) => child.key === openTabs.get(id)));
    /** @param {number} i */
    const choose = (i) => {
      const { key } = children[(i + children.length) % children.length];
      openTabs.set(id, key);
      for (const inner of shownMembers.keys()) {
        if (i !== open && inner.startsWith(`${id}-`)) shownMembers.delete(inner);
      }
      views = new WeakMap();
      paint(shown);
      $(`#${id}-tab${key}`, host).focus();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const rightwards = directionOfLanguage(shown?.language ?? "") === "rtl" ? -1 : 1;
      const next = { ArrowLeft: open - rightwards, ArrowRight: open + rightwards, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      choose(next);
    };
    const { key } = children[open];
    return [
      h("div.tablist", { role: "tablist", onkeydown }, children.map((child, i) => h("button", {
        key: child.key, id: `${id}-tab${child.key}`, role: "tab",
        "aria-selected": i === open, tabindex: i === open ? 0 : -1, onclick: () => choose(i),
      }, child.tab))),
      h("div", { key, role: "tabpanel", "aria-labelledby": `${id}-tab${key}` }, view(children[open], id)),
    ];
  }

  /** @param {Sheet} [sheet] */
  function paint(sheet) {
    shown = sheet;
    if (!sheet) {
      shownMembers.clear();
      following.clear();
    }
    patch(host, sheet && h("article.sheet", {
      lang: sheet.language, dir: directionOfLanguage(sheet.language), "aria-label": sheet.name,
      style: sheet.look, "data-theme": sheet.theme,
    }, view(sheet.root, prefix)));
  }
  return paint;
}

/** @type {(handler: Handler | undefined, node: SheetNode) => (event: Event) => unknown} */
const on = (handler, node) => (event) => handler?.(node, event);

/** @type {(node: SheetNode, base: {}) => View} */
function media({ style, source: src, label = "" }, base) {
  if (style === "image") return h("img.media", { ...base, src, alt: label });
  return h(`${style}.media`, { ...base, src, "aria-label": label, controls: true, preload: "metadata" });
}

/** Says how long a figure is, if a tile may have to shrink it. @param {Value} [value] */
function figureWidth({ kind, text = "" } = {}) {
  return kind === "number" && text.length > longestFigure && { "--digits": text.length };
}

/** Says how much room a value needs. @param {Value} [value] */
function shape({ kind, text = "" } = {}) {
  if (kind) return { list: "block", pairs: "block", table: "block" }[kind] ?? "figure";
  return text.length > longestInlineText || text.includes("\n") ? "block" : "words";
}

// Describes the values that the server has drawn: on a sheet, in the roster, in the log and in History.
import { h } from "./dom.js";
import { icon } from "./icon.js";
import { showNumber } from "./numbers.js";
import { directionOf, isolate } from "./text.js";
import { phrases } from "./words/sheet.js";

const t = phrases("sheet");

const clockRadius = 20;

/**
 * Words a text or a number for the member. A filled template comes in parts, and each of its values is isolated.
 * @param {Value} [value]
 */
export function textOf({ kind, text = "", parts } = {}) {
  if (!parts) return kind === "number" ? showNumber(text) : text;
  return parts.map((part) => {
    if (!part.kind) return part.text;
    return isolate(part.kind === "number" ? showNumber(part.text) : part.text, text);
  }).join("");
}

/**
 * Describes an element that holds a text, in that text's direction.
 * @type {(tag: string, text: string, attributes?: object) => View}
 */
export const showText = (tag, text, attributes) => h(tag, { dir: directionOf(text), ...attributes }, text);

/** Describes a field's value. @type {(value?: Value) => View} */
export function showValue(value = {}) {
  const { kind, head = [], items = [] } = value;
  if (kind === "yes" || kind === "no") {
    const isYes = kind === "yes";
    return h("span.flag", { role: "img", "aria-label": t(kind), "data-yes": isYes }, isYes && icon("yes"));
  }
  if (!kind || kind === "number") return h("span", { dir: kind ? "ltr" : "auto" }, textOf(value) || "–");
  if (!items.length) return h("span.none", {}, "–");
  if (kind === "list") return h("ul.items", {}, items.map((item) => h("li", {}, showValue(item))));
  if (kind === "pairs") {
    return h("dl.pairs", {}, items.map((item, i) => h("div", {}, h("dt", {}, head[i]), h("dd", {}, showValue(item)))));
  }
  return h("div.scroller", { tabindex: 0 }, h("table", {},
    h("thead", {}, h("tr", {}, head.map((label) => h("th", {}, label)))),
    h("tbody", {}, items.map((row) => h("tr", {}, row.items?.map((cell) => h("td", {}, showValue(cell))))))));
}

/** Describes a bar, pips or a clock. @type {(meter: Meter, style: string, label: string) => View} */
export function gauge({ amount, max }, style, label) {
  const held = Math.max(0, Math.min(amount, max));
  const meter = { role: "meter", "aria-label": label, "aria-valuenow": held, "aria-valuemin": 0, "aria-valuemax": max };
  if (style === "bar") return h("div.track", { ...meter, style: { "--share": max > 0 ? held / max : 0 } });
  const parts = Array.from({ length: max }, (_, i) => i + 1 <= held);
  if (style === "pips") return h("div.pips", meter, parts.map((filled) => h("i", { "data-filled": filled })));
  const segments = parts.map((filled, i) => h("path", { "data-filled": filled, d: segment(i, max) }));
  return h("svg.clock", { ...meter, viewBox: "-22 -22 44 44" }, segments);
}

/**
 * Outlines a clock's segment. It has two arcs, as one cannot draw a whole circle.
 * @type {(i: number, count: number) => string}
 */
function segment(i, count) {
  const [start, middle, end] = [i, i + 0.5, i + 1].map((place) => {
    const angle = (2 * Math.PI * place) / count;
    return `${Math.sin(angle) * clockRadius} ${Math.cos(angle) * -clockRadius}`;
  });
  const arcTo = `A${clockRadius} ${clockRadius} 0 0 1`;
  return `M0 0L${start}${arcTo} ${middle}${arcTo} ${end}Z`;
}

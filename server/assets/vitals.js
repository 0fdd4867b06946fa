// How a sheet fares, at a glance: in the roster, the turn order, a list of targets and a list of refs.
import { h } from "./dom.js";
import { icon } from "./icon.js";
import { showNumber } from "./numbers.js";
import { gauge, textOf } from "./value.js";
import { phrases } from "./words/sheet.js";

const t = phrases("sheet");

/**
 * Describes what an .entrant holds. The note and the flags share a line with the status.
 * @type {(sheet: Vitals, note?: string, flags?: string[]) => Content}
 */
export function showVitals({ name, health, meter, status = [] }, note = "", flags = []) {
  return [
    h("strong", {}, name),
    health && h("span.health", {}, showNumber(health), meter && h("span.of", {}, ` / ${showNumber(meter.of)}`)),
    meter && gauge(meter, "bar", t("health", { name })),
    h("span.status", {},
      note && h("small", {}, note),
      status.map((tag) => h("span.tag", {}, textOf(tag))),
      flags.map((words) => h("span.tag.due", {}, words))),
  ];
}

/** A click anywhere on a frame opens its sheet, unless it was for a control or selected text. @param {any} event */
function openFramed({ target, currentTarget }) {
  if (!target.closest("a, button, audio, video") && getSelection()?.isCollapsed) currentTarget.lastChild.click();
}

/**
 * Describes a row of a refs node: the sheet's frame, if one was drawn, or else its vitals.
 * @type {(node: SheetNode, sheet: Vitals, frame: View[]) => View}
 */
export function otherSheet({ key, element, current }, sheet, frame) {
  const href = `#sheet/${element}`;
  const row = { key, "aria-current": Boolean(current) };
  if (frame.length === 0) return h("li.ref", row, h("a.entrant", { href }, showVitals(sheet)));
  return h("li.ref.framed", { ...row, onclick: openFramed },
    frame, h("a.open", { href, "aria-label": t("open", sheet) }, icon("open")));
}

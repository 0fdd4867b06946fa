// What the frames share: they paint one sheet, and tell their parent how tall it is.
import { $ } from "../dom.js";
import { painter } from "../sheet.js";

export const main = $("main");
const paintSheet = painter(main, {});

/** The parent may be of any origin, so it is told nothing of the sheet. @param {object} news */
export const tell = (news) => parent.postMessage(news, "*");

// A frame that is out of view is not laid out unless it asks, so each painting measures too.
const measure = () => tell({ height: Math.ceil(main.getBoundingClientRect().height) });
new ResizeObserver(measure).observe(main);

/** @type {(sheet: Sheet | undefined, theme: string) => void} */
export function paint(sheet, theme) {
  main.dataset.theme = theme;
  paintSheet(sheet);
  measure();
}

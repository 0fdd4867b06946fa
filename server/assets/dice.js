import { h } from "./dom.js";
import { phrases } from "./words/sheet.js";

const t = phrases("dice");

const mostFaces = 100;
const marks = /** @type {const} */ (["dropped", "rerolled", "exploded", "success", "failure"]);

/** Describes a roll: its expression, its faces and, if they were added up, its total. @param {Roll} roll */
export function showRoll({ expr, total, pools = [] }, summed = true) {
  const dice = pools.flatMap((pool) => pool.dice.map((die) => ({ pool, die })));
  return h("div.roll", {},
    h("span.expression", {}, expr),
    dice.slice(0, mostFaces).map(({ pool, die }) => showDie(die, pool)),
    dice.length > mostFaces && h("span.expression", {}, t("more", { count: dice.length - mostFaces })),
    summed && h("strong.total", { dir: "ltr" }, String(total)));
}

/** @type {(die: Die, pool: NonNullable<Roll["pools"]>[number]) => View} */
function showDie(die, { label, fate, sides }) {
  const ownMarks = marks.filter((mark) => die[mark]);
  const title = [label, fate ? "dF" : `d${sides}`, ...ownMarks.map((mark) => t(mark))].filter(Boolean).join(", ");
  return h(["span.die", ...ownMarks].join("."), {
    role: "img", title, "aria-label": `${die.face} (${title})`, "data-sides": sides, "data-top": die.face === sides,
  }, fate ? "−0+"[die.face + 1] : String(die.face));
}

/** Describes how many rolls were given up, if any were. @param {number} [count] */
export const showRerolls = (count) => Boolean(count) && h("span.tag.warning", {}, t("rerolls", { count }));

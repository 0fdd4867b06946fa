// Numbers as the member writes them. Number boxes are text boxes, because browsers' own drop the marks that they
// do not expect, and so make 15 of 1,5.
import { h } from "./dom.js";
import { locale } from "./language.js";
import { phrases } from "./words/sheet.js";

const t = phrases("numbers");

/** A number keeps this many digits through arithmetic. */
const exactDigits = 15;

const sample = new Intl.NumberFormat(locale, { numberingSystem: "latn" }).formatToParts(1234567.5);
const decimalMark = sample.find((part) => part.type === "decimal")?.value ?? ".";
const groupMark = sample.find((part) => part.type === "group")?.value;

/** The digits that the member's keyboard may give: those of their language, and Arabic and Persian ones. */
const digits = new Map(["ar-u-nu-arab", "fa", locale].flatMap((tag) => {
  const format = new Intl.NumberFormat(tag);
  return Array.from({ length: 10 }, (_, digit) => [format.format(digit), String(digit)]);
}));

/** Matches a whole number in groups, such as 1,500 and India's 1,50,000. */
const grouped = /^[1-9]\d{0,2}([., ]\d{2,3})*[., ]\d{3}$/;

/**
 * Leaves ASCII digits and marks. A space stands for every group mark but the point and the comma.
 * @param {string} text
 */
function normalize(text) {
  return [...text.normalize("NFKC")].map((character) => digits.get(character) ?? character).join("")
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^[-−–]\s*/, "-")
    .replace(/^\+\s*(?!-)/, "")
    .replace(/[\s'’٬]/g, " ")
    .replace("٫", decimalMark);
}

/**
 * Reads a typed number exactly, as "-1234.5", or gives undefined. The other decimal mark is taken too where it
 * cannot be a group mark, since a phone's number pad may have no other.
 * @param {string} text
 */
export function readDecimal(text) {
  const [, sign, body] = normalize(text).match(/^(-?)([\d., ]*\d[.,]?)$/) ?? [];
  if (!body) return undefined;
  const otherMark = decimalMark === "." ? "," : ".";
  const usesOtherMark = !body.includes(decimalMark) && !grouped.test(body);
  const [whole, fraction = "", ...more] = body.split(usesOtherMark ? otherMark : decimalMark);
  const marks = whole.match(/\D/g);
  const hasSoundGroups = !marks || (grouped.test(whole) && marks.every((mark) => mark === " " || mark === groupMark));
  if (more.length || /\D/.test(fraction) || !hasSoundGroups) return undefined;
  return sign + (whole.replace(/\D/g, "") || "0") + (fraction && `.${fraction}`);
}

/** Reads a typed number, or gives undefined. @param {string} text */
export function readNumber(text) {
  const number = Number(readDecimal(text));
  return Number.isFinite(number) ? number + 0 : undefined; // adding 0 turns -0 into 0
}

/**
 * Writes a number, or the server's text for one, so that readNumber reads it back. Digits are not grouped, as
 * the number may be a year.
 * @param {number | string} number
 */
export const showNumber = (number) => String(number).replace(".", decimalMark);

/** Says how a number is written, to one whose text was not read. */
export const numberHelp = () => t("help", { example: showNumber(-0.5) });

/**
 * Describes a number box. It hands keep the number, or the text itself while that is no number, and shows either.
 * What is being typed stays for as long as it reads as the value. A score may have more digits than a number holds,
 * so keep is given the text too.
 * @param {Record<string, unknown>} attributes
 * @param {{value: unknown, label: string, min?: number, max?: number}} number
 * @param {(value: number | string, text: string) => void} keep
 */
export function numberBox(attributes, { value, label, min = -Infinity, max = Infinity }, keep) {
  /** @param {string} text */
  const read = (text) => readNumber(text) ?? text;
  /** @type {(box: HTMLInputElement, text: string) => void} */
  const retype = (box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  const stepByArrow = (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const number = readNumber(event.target.value || "0");
    if (!step || number === undefined) return;
    event.preventDefault();
    const stepped = Number((number + step).toPrecision(exactDigits));
    retype(event.target, showNumber(Math.max(min, Math.min(stepped, max))));
  };
  /** @param {any} event */
  const changeSign = ({ currentTarget: { nextSibling: box } }) => {
    const text = box.value.trim();
    box.focus();
    retype(box, /^[-−]/.test(text) ? text.slice(1) : `-${text.replace("+", "")}`);
  };
  return h("span.number-box", {},
    // A phone's number pad has no minus key.
    min < 0 && h("button", {
      type: "button", tabindex: -1, "data-repeats": "", "aria-label": t("sign", { label }), onclick: changeSign,
      onmousedown: (event) => event.preventDefault(), // the pad stays up
    }, "±"),
    h("input", {
      inputmode: "decimal", autocomplete: "off", dir: "ltr", ...attributes, read, onkeydown: stepByArrow,
      value: typeof value === "number" ? showNumber(value) : String(value ?? ""),
      oninput: ({ target }) => keep(read(target.value), target.value),
    }));
}

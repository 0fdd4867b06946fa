// A long list of options, which is searched by typing. Only a screenful or two is ever on the page.
import { $, h, patch } from "./dom.js";
import { showNumber } from "./numbers.js";
import { phrases } from "./words/sheet.js";

const t = phrases("inputs");

/** A list of more options than this is searched. */
export const mostUnsearched = 12;
/** How many options are shown at first, and how many more at each asking. */
const pageLength = 60;

/** Letters that are no plain letter with an accent, and what people type for them. @type {Record<string, string>} */
const spelt = { æ: "ae", œ: "oe", ß: "ss", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ", "’": "'" };
const unusual = new RegExp(`[${Object.keys(spelt).join("")}]`, "gu");

/** Gives a text without its case and accents. @param {string} text */
const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(unusual, (letter) => spelt[letter]);

/** @type {WeakMap<object, string[]>} */
const foldedLabels = new WeakMap();

/**
 * Finds the items that have every word typed. Those that start with it come first.
 * @type {<T>(items: T[], label: (item: T) => string, typed: string) => T[]}
 */
export function search(items, label, typed) {
  const words = fold(typed).split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  const labels = foldedLabels.get(items) ?? items.map((item) => fold(label(item)));
  foldedLabels.set(items, labels);
  /** @type {(typeof items)[]} */
  const [exact, starting, others] = [[], [], []];
  const start = words.join(" ");
  labels.forEach((text, i) => {
    if (text === start) exact.push(items[i]);
    else if (text.startsWith(start)) starting.push(items[i]);
    else if (words.every((word) => text.includes(word))) others.push(items[i]);
  });
  return [...exact, ...starting, ...others];
}

/** What is typed in each list, by its form's values and its input's name. @type {WeakMap<object, Map<string, any>>} */
const searches = new WeakMap();

/** @type {(values: object, name: string) => {typed: string, length: number}} */
function searchOf(values, name) {
  const lists = searches.get(values) ?? new Map();
  searches.set(values, lists);
  if (!lists.has(name)) lists.set(name, { typed: "", length: pageLength });
  return lists.get(name);
}

/** Searching is no edit of the form. @param {Event} event */
const keepQuiet = (event) => event.stopPropagation();

/**
 * Describes a box to search in, the options found, and those that have been chosen.
 * @param {Input} input
 * @param {Values} values
 * @param {(option: Choice) => Content} chip describes the box that chooses an option
 * @param {boolean} isRefused
 */
export function searchedList({ name, label, options = [] }, values, chip, isRefused) {
  const state = searchOf(values, name);

  function results() {
    const found = search(options, (option) => option.label, state.typed);
    const held = new Set([values[name]].flat());
    const chosen = options.filter(({ value }) => held.has(value));
    const left = found.length - state.length;
    return [
      h("div.chips.found", { key: state.typed }, found.slice(0, state.length).map(chip),
        left > 0 && h("button.quiet", { type: "button", onclick: showMore }, t("more", { count: showNumber(left) }))),
      h("p.help", { role: "status" }, found.length === 0 && t("unfound")),
      chosen.length > 0 && h("div.chosen", {}, h("small", {}, t("chosen")), chosen.map(chosenTag)),
    ];
  }

  /** @param {Element} inside */
  const redraw = (inside) => patch($(".results", inside.closest(".searched") ?? inside), results());

  /** @param {Choice} option */
  function chosenTag({ value, label: text }) {
    if (!Array.isArray(values[name])) return h("strong", {}, text);
    /** @param {any} event */
    function onclick({ currentTarget }) {
      const list = currentTarget.closest(".searched");
      values[name] = values[name].filter((/** @type {unknown} */ each) => each !== value);
      $("input", list).focus();
      list.dispatchEvent(new Event("change", { bubbles: true }));
    }
    const attributes = { type: "button", key: String(value), onclick, "aria-label": t("drop", { label: text }) };
    return h("button", attributes, text, " ×");
  }

  /** @param {any} event */
  function showMore({ currentTarget }) {
    const list = currentTarget.closest(".searched");
    const first = state.length;
    state.length += pageLength;
    redraw(list);
    list.querySelectorAll(".found input")[first].focus();
  }

  /** @param {any} event */
  function oninput(event) {
    keepQuiet(event);
    Object.assign(state, { typed: event.target.value, length: pageLength });
    redraw(event.target);
  }

  /** Enter chooses the first that is found, and with nothing typed sends the form. @param {any} event */
  function onkeydown(event) {
    const { key, target, isComposing } = event;
    if (isComposing || (key !== "ArrowDown" && (key !== "Enter" || !state.typed))) return;
    event.preventDefault();
    const first = /** @type {HTMLInputElement | null} */ ($(".found input", target.closest(".searched")));
    if (key === "ArrowDown" || !first) return first?.focus();
    if (!first.checked) first.click();
    target.value = "";
    target.dispatchEvent(new Event("input"));
  }

  const hint = t("search", { count: showNumber(options.length) });
  return h("div.searched", { onchange: (event) => redraw(event.currentTarget) },
    h("input", {
      type: "search", placeholder: hint, "aria-label": `${label}: ${hint}`, "aria-invalid": isRefused,
      autocomplete: "off", value: state.typed, oninput, onkeydown, onchange: keepQuiet,
    }),
    h("div.results", {}, results()));
}

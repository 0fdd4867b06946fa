// The control for each type of slot. One that is not set here shows what it inherits, and from where.
import { h } from "../dom.js";
import { language } from "../language.js";
import { numberBox, numberHelp, showNumber } from "../numbers.js";
import { problemNote } from "../shell.js";
import { fileFacts } from "./draft.js";
import { t } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */
/**
 * What a control is made from: own is the value set in this layer, if any, and shown the one that applies.
 * @typedef {{slot: SkinSlot, own: any, shown: any, base: object, set: (value: unknown) => void,
 *   upload: (file: File) => void, busy: boolean}} Field
 */

/** @type {(use: (target: HTMLInputElement) => unknown) => (event: Event) => void} */
const reading = (use) => (event) => void use(/** @type {HTMLInputElement} */ (event.target));

const palette = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** Writes a colour as the picker needs it: six digits, with no alpha. @param {unknown} color */
function opaque(color) {
  palette.fillStyle = "#808080";
  palette.fillStyle = String(color);
  const channels = palette.fillStyle.match(/^rgba\((\d+), (\d+), (\d+)/)?.slice(1);
  return channels ? `#${channels.map((n) => Number(n).toString(16).padStart(2, "0")).join("")}` : palette.fillStyle;
}

/** @type {(field: Field, value: string, placeholder: string, more?: object) => Content} */
const textBox = ({ base, set }, value, placeholder, more) => h("input", { ...base, ...more, value, placeholder,
  spellcheck: "false", autocapitalize: "off", oninput: reading((box) => set(box.value.trim() || undefined)) });

/** @type {(field: Field, attributes: object) => Content} */
function slotNumber({ slot, own, set }, attributes) {
  const placeholder = own === undefined ? showNumber(String(slot.value ?? "")) : "";
  const bounds = slot.type === "range" ? { min: slot.min, max: slot.max } : {};
  const number = { value: own, label: slot.name, ...bounds };
  return numberBox({ ...attributes, placeholder }, number, (value) => set(value === "" ? undefined : value));
}

/** @param {Field} field */
function asset(field) {
  const { slot, own, upload, busy } = field;
  const isUpload = String(own ?? slot.value).startsWith("upload:");
  const inherited = own === undefined && !/^data:/i.test(String(slot.value)) && slot.value;
  const placeholder = isUpload ? t("uploaded") : String(inherited || t("paste"));
  const accept = slot.formats?.map((format) => (format === "jpg" ? ".jpg,.jpeg" : `.${format}`)).join();
  const onchange = reading((box) => {
    if (box.files?.[0]) upload(box.files[0]);
    box.value = "";
  });
  return [
    slot.address && slot.type === "image" && h("img.thumb", { src: slot.address, alt: "" }),
    textBox(field, isUpload ? "" : String(own ?? ""), placeholder, { inputmode: "url" }),
    h("label.button", {}, t(busy ? "uploading" : "upload"),
      h("input", { type: "file", accept, disabled: busy, "aria-label": t("uploadFor", slot), onchange })),
    slot.address && slot.type !== "image" &&
      h(slot.type, { src: slot.address, controls: true, preload: "none", "aria-label": slot.name }),
  ];
}

/** A slider moves by whole numbers if it has enough of them. @type {(min: number, max: number) => number} */
const defaultStep = (min, max) => ([min, max].every(Number.isInteger) && max - min >= 4 ? 1 : (max - min) / 100);

/** @type {Record<SkinSlot["type"], (field: Field) => Content>} */
const controls = {
  color: (field) => [
    h("input", { type: "color", value: opaque(field.shown), "aria-label": t("pick", field.slot),
      oninput: reading((box) => field.set(box.value)) }),
    textBox(field, String(field.own ?? ""), field.own === undefined ? String(field.slot.value ?? "") : ""),
  ],
  boolean: ({ base, shown, set }) => h("input",
    { ...base, type: "checkbox", role: "switch", checked: shown === true,
      onchange: reading((box) => set(box.checked)) }),
  number: (field) => slotNumber(field, field.base),
  range(field) {
    const { min, max, step = defaultStep(min, max) } = field.slot;
    return [
      h("input", { ...field.base, type: "range", min, max, step, value: String(field.shown ?? min),
        oninput: reading((box) => field.set(box.valueAsNumber)) }),
      slotNumber(field, { "aria-label": t("exactly", field.slot) }),
    ];
  },
  list: ({ slot: { values = [] }, base, shown, set }) => h("select",
    { ...base, onchange: reading((list) => set(values[Number(list.value)])) },
    !values.includes(shown) && h("option", { value: "-1", selected: true }, t("unset")),
    values.map((value, i) => h("option", { value: String(i), selected: value === shown }, value))),
  image: asset,
  audio: asset,
  video: asset,
};

/** The server gives its reasons in English alone. @type {(slot: SkinSlot, own: unknown, fault: SkinFault) => Error} */
function reason(slot, own, { message }) {
  if (["number", "range"].includes(slot.type) && typeof own !== "number") return new Error(numberHelp());
  if (slot.type === "color") return new Error(t("badColor"));
  if (slot.type === "range") return new Error(t("badRange", { min: showNumber(slot.min), max: showNumber(slot.max) }));
  return new Error(slot.formats && language !== "en" ? t("badLink") : message);
}

/** @type {(draft: Draft, preview: SkinPreview, slot: SkinSlot) => Content} */
export function showSlot(draft, { preset, faults }, slot) {
  const id = `slot-${slot.key}`;
  const own = draft.presets[preset]?.[slot.key];
  const fault = faults.find((each) => each.preset === preset && each.slot === slot.key);
  const problem = draft.refusals.get(slot.key) ?? (fault && reason(slot, own, fault));
  /** @param {unknown} value */
  const set = (value) => draft.set(preset, slot.key, value);
  const base = { id, autocomplete: "off", "aria-invalid": Boolean(problem),
    "aria-describedby": `${id}-from ${id}-help ${id}-problem` };
  const help = [slot.description, slot.formats && t("files", fileFacts(slot))].filter(Boolean).join(" ");
  function reset() {
    document.getElementById(id)?.focus();
    set(undefined);
  }
  const isOwn = own !== undefined;
  const resetter = h("button.link", { type: "button", "aria-label": t("resetSlot", slot), onclick: reset }, t("reset"));
  const inherited = slot.layer ? t("from", { ...slot, layer: t(slot.layer) }) : t("unset");
  return h("div.slot",
    { key: `${preset} ${slot.key}`, "data-slot": slot.key, "data-type": slot.type, "data-own": isOwn },
    h("div.about", {},
      h("label", { for: id }, slot.name),
      h("small", { id: `${id}-from` }, isOwn ? [t("own"), " · ", resetter] : inherited)),
    h("div.control", {}, controls[slot.type]({
      slot, own, shown: own ?? slot.value, base, set,
      busy: draft.uploads.has(slot.key), upload: (file) => draft.upload(preset, slot, file),
    })),
    help && h("p.help", { id: `${id}-help` }, help),
    problemNote(problem, `${id}-problem`));
}

// The editor of one layer: presets, slots and the preview.
import { path } from "../api.js";
import { h, patch } from "../dom.js";
import { language, locale } from "../language.js";
import { common, loadStyles, pressing, problemNote, submitting } from "../shell.js";
import { createButton, select, showHeading, showModes } from "./presets.js";
import { showSlot } from "./slots.js";
import { slotName, t } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */

const styled = loadStyles("skin/skin.css");

/**
 * Fills the host until the signal aborts. Changes that are not saved stay in the draft for the next time.
 * @param {HTMLElement} host
 * @param {Draft} draft
 * @param {{signal: AbortSignal, sheets?: () => Named[], chooser?: Content}} setting
 */
export async function edit(host, draft, { signal, sheets = () => [], chooser }) {
  const frame = () => host.querySelector("iframe");
  const hand = () =>
    frame()?.contentWindow?.postMessage({ sheet: draft.preview?.sheet, mode: draft.preview?.mode }, location.origin);
  addEventListener("message", ({ source, data }) => {
    if (!source || source !== frame()?.contentWindow) return;
    if (data.ready) hand();
    if (data.height) frame()?.style.setProperty("height", `${data.height}px`);
  }, { signal });

  await Promise.all([styled, draft.unsaved ? draft.refresh() : draft.load()]);
  if (signal.aborted) return;
  const about = draft.layer === "team" ? "aboutTeam" : "aboutSite";
  draft.paint = () => {
    if (signal.aborted) return;
    const { preview } = draft;
    patch(host, h("form.skin", { key: draft.address, novalidate: "", onsubmit: submitting(() => draft.save()) },
      h("section.card.stack.choosing", {},
        h("header", {}, h("h2", {}, t("skin")), chooser),
        h("p.help", {}, t(preview?.slots.length === 0 ? "noSlots" : about)),
        preview?.slots[0] && [showModes(draft, preview), h("div", {}, createButton(draft))],
        preview && showFaults(draft, preview)),
      preview?.slots[0] && preview.preset && [
        showPreview(draft, preview, sheets()),
        h("section.card.stack.setting", {}, showHeading(draft, preview.preset),
          h("div", { key: "slots" }, preview.slots.map((slot) => showSlot(draft, preview, slot)))),
      ],
      (preview?.slots[0] || draft.unsaved || draft.problem) && showSaving(draft)));
    hand();
  };
  draft.paint();
}

/** The phrases by which the editor calls a preset's own keys. @type {Map<string, "parent" | "suits" | "default">} */
const presetKeys = new Map([["_extends", "parent"], ["_theme", "suits"], ["_default", "default"]]);

/** Lists the faults that no control in view shows. @type {(draft: Draft, preview: SkinPreview) => Content} */
const showFaults = (draft, { faults, preset, slots }) => faults
  .filter((fault) => fault.preset !== preset || !slots.some(({ key }) => key === fault.slot))
  .map((fault) => showFault(draft, fault, slots));

/** @type {(draft: Draft, fault: SkinFault, slots: SkinSlot[]) => Content} */
function showFault(draft, { preset, slot, old, message }, slots) {
  const presetKey = presetKeys.get(slot);
  const label = presetKey ? t(presetKey) : slots.find(({ key }) => key === slot)?.name ?? slot;
  const parent = slot === "_extends" && draft.presets[preset]?.[slot];
  const aboutParent = parent && t(draft.all.has(parent) ? "loop" : "noSuchParent", { parent });
  const why = aboutParent || h("span", { lang: "en" }, message);
  const drop = () => (slot ? draft.set(preset, slot, undefined) : draft.remove(preset));
  return h("div.problem.fault", {},
    h("p", {}, h("strong", {}, [preset, label].filter(Boolean).join(" › ")), " ", why, " ", t(old ? "stale" : "fault")),
    preset && h("button", { type: "button", onclick: drop }, t("drop")));
}

/** @type {(draft: Draft, preview: SkinPreview, sheets: Named[]) => Content} */
function showPreview(draft, { sheet, origins }, sheets) {
  const src = path`skin-preview?origins=${origins.join(" ")}`;
  const options = [...sheets, { id: "", name: t("sample") }].map(({ id, name }) => ({ value: id, label: name }));
  return h("section.preview", { "aria-labelledby": "skin-preview" },
    h("header", {},
      h("h3.caption", { id: "skin-preview" }, t("preview")),
      sheets.length > 0 &&
        select({ "aria-label": t("previewOn") }, options, draft.focus.element, (element) => draft.look({ element }))),
    sheet
      ? h("div.window", { tabindex: 0, role: "group", "aria-labelledby": "skin-preview" },
        h("iframe", { key: src, title: t("preview"), src }))
      : h("p.none", {}, t("noSheet")));
}

/** @param {SkinPreview} preview */
function showContrast({ contrast, slots }) {
  /** A colour that the skin has no slot for is one of the plain sheet's. @param {string} key */
  const name = (key) => slots.find((slot) => slot.key === key)?.name ?? slotName(key);
  const pairs = contrast.map(({ text, background, ratio }) =>
    t("pair", { text: name(text), background: name(background), ratio: ratio.toLocaleString(locale) }));
  return pairs.length > 0 && h("p", {}, t("contrast"), " ", new Intl.ListFormat(language).format(pairs), ".");
}

/** @param {Draft} draft */
function stateOf({ saving, uploads, unsaved }) {
  if (saving) return uploads.size ? "waiting" : "saving";
  return unsaved ? "unsaved" : "saved";
}

/** @param {Draft} draft */
const showSaving = (draft) => h("footer.saving", { key: "saving" },
  h("div.contrast", { role: "status" }, draft.preview && showContrast(draft.preview)),
  problemNote(draft.problem),
  h("span.state", { role: "status" }, t(stateOf(draft))),
  h("button.quiet", {
    type: "button", "aria-disabled": !draft.unsaved || draft.saving, onclick: pressing(() => draft.discard()),
  }, t("discard")),
  h("button.primary", { "aria-disabled": !draft.unsaved }, common("save")));

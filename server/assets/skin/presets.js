// The presets of each mode, and what the one in hand suits and starts from.
import { h } from "../dom.js";
import { icon } from "../icon.js";
import { control } from "../inputs.js";
import { common, openDialog, submitting } from "../shell.js";
import { modes } from "./draft.js";
import { t } from "./words.js";

/** @typedef {import("./draft.js").Draft} Draft */

const themes = /** @type {const} */ (["light", "dark", "any"]).map((value) => ({ value, label: t(value) }));
const longestName = 200;

/** @type {(draft: Draft, preview: SkinPreview) => Content} */
export const showModes = (draft, preview) => h("div.modes", {}, modes.map((mode) =>
  h("section", { "aria-labelledby": `mode-${mode}`, "data-theme": mode },
    h("h3.caption", { id: `mode-${mode}` }, t(mode)),
    preview[mode].length ? h("ul", {}, preview[mode].map((preset) => row(draft, preview, mode, preset)))
      : h("p.none", {}, t("noPreset")))));

/** @type {(draft: Draft, preview: SkinPreview, mode: SkinMode, preset: ListedPreset) => Content} */
function row(draft, preview, mode, preset) {
  const { name, theme, layers, default: checked } = preset;
  const isShown = name === preview.preset && mode === preview.mode;
  const onchange = () => draft.makeDefault(name, mode);
  return h("li", { key: name },
    h("button", { type: "button", "aria-pressed": isShown, onclick: () => draft.look({ preset: name, mode }) },
      h("span", {}, name), " ",
      h("small", {}, layers.map((layer) => t(layer)).join(" + "), theme === "any" && ` · ${t("any").toLowerCase()}`)),
    h("label.check", {},
      h("input", { type: "radio", name: `default-${mode}`, checked, onchange,
        "aria-label": t("defaultFor", { name, mode: t(mode) }) }), t("default")));
}

/** @typedef {{value: string, label: string}[]} Options */
/** @type {(attributes: object, options: Options, chosen: string, choose: (value: string) => void) => Content} */
export const select = (attributes, options, chosen, choose) =>
  h("select", { ...attributes, onchange: (event) => choose(event.target.value) },
    options.map(({ value, label }) => h("option", { key: value, value, selected: value === chosen }, label)));

/** @type {(id: string, label: string, ...choice: [Options, string, (value: string) => void]) => Content} */
const list = (id, label, ...choice) => h("div.input", {}, h("label", { for: id }, label), select({ id }, ...choice));

/** @type {(names: Iterable<string>, nothing: string) => Options} */
const parents = (names, nothing) => [...new Set(["", ...names])].map((value) => ({ value, label: value || nothing }));

/** @type {(draft: Draft, name: string) => Content} */
export function showHeading(draft, name) {
  const own = draft.presets[name];
  const { _theme: theme = draft.all.get(name)?.theme, _extends: parent = "" } = own ?? {};
  const inherited = draft.isInherited(name);
  const others = [...draft.all.keys()].filter((each) => each !== name);
  function remove() {
    document.getElementById("preset-theme")?.focus();
    draft.remove(name);
  }
  return [
    h("header", {}, h("h3", {}, name),
      own && h("button.quiet", { type: "button", onclick: remove }, t(inherited ? "revert" : "remove"))),
    h("div.pair", { key: "pair" },
      list("preset-theme", t("suits"), themes, theme, (chosen) => draft.set(name, "_theme", chosen)),
      list("preset-parent", t("parent"), parents([...others, parent], t(inherited ? "sameParent" : "noParent")), parent,
        (chosen) => draft.set(name, "_extends", chosen || undefined))),
  ];
}

/** @param {Draft} draft */
export const createButton = (draft) =>
  h("button", { type: "button", "aria-haspopup": "dialog", onclick: () => create(draft) }, icon("plus"), t("create"));

/** @param {Draft} draft */
function create(draft) {
  const values = { name: "", theme: draft.focus.mode, parent: draft.focus.preset };
  /** @type {Error | undefined} */
  let problem;
  function add() {
    const name = values.name.trim();
    if (!name || new Blob([name]).size > longestName || /\p{Cc}/u.test(name) || draft.all.has(name)) {
      problem = new Error(t("badName"));
      return dialog.paint();
    }
    dialog.close();
    draft.focus.preset = name;
    draft.set(name, "_theme", values.theme);
    draft.set(name, "_extends", values.parent || undefined);
  }
  const dialog = openDialog(t("create"), () => h("form.stack", { onsubmit: submitting(add) },
    control({ name: "name", kind: "text", label: common("name") }, values, problem),
    control({ name: "theme", kind: "choice", label: t("suits"), options: themes }, values),
    list("new-parent", t("parent"), parents(draft.all.keys(), t("noParent")), values.parent,
      (parent) => (values.parent = parent)),
    h("footer", {}, h("button.primary", {}, t("add")))));
}

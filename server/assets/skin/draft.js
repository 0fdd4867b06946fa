// A layer that is being edited. The server resolves and judges it; this only keeps what was set.
import { get, path, request } from "../api.js";
import { slotName, t } from "./words.js";

/** @type {SkinMode[]} */
export const modes = ["light", "dark"];

/** Names are free text, so none may meet a property that every object has. @param {object} [object] @returns {Record<string, any>} */
const bare = (object) => Object.assign(Object.create(null), object);

export class Draft {
  presets = bare();
  /** What is being looked at. An empty preset is the mode's default, and an empty element a sample. */
  focus = { preset: "", mode: /** @type {SkinMode} */ (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"), element: "" };
  /** @type {SkinPreview | undefined} */
  preview;
  /** @type {Error | undefined} */
  problem;
  /** The slots whose upload is under way or was refused. @type {Map<string, Error | "busy">} */
  uploads = new Map();
  /** Is called whenever there is something new to show. */
  paint = () => {};

  #saved = "{}";
  #version = 0;
  #asking = false;
  #again = false;
  #saving = false;

  /** @param {string} address of the layer in the API @param {SkinLayer} layer */
  constructor(address, layer) {
    this.address = address;
    this.layer = layer;
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
  }

  get unsaved() {
    return JSON.stringify(this.presets) !== this.#saved;
  }

  /** Every preset of the layer and of those below it, once. */
  get all() {
    return new Map(modes.flatMap((mode) => this.preview?.[mode] ?? []).map((preset) => [preset.name, preset]));
  }

  async load() {
    const before = JSON.stringify(this.presets);
    const { presets, version } = await get(this.address);
    if (JSON.stringify(this.presets) !== before) return; // it was edited meanwhile
    this.presets = bare(Object.fromEntries(Object.entries(presets).map(([name, values]) => [name, bare(values)])));
    [this.#saved, this.#version, this.problem] = [JSON.stringify(this.presets), version, undefined];
    this.uploads.clear();
    await this.refresh();
  }

  /** Asks for the preview, with one request under way at most, however fast a slider moves. */
  async refresh() {
    this.paint();
    this.#again = this.#asking;
    if (this.#asking) return;
    this.#asking = true;
    try {
      const preview = await request("POST", `${this.address}/preview`, { presets: this.presets, ...this.focus });
      if (!this.#again) Object.assign(this.focus, { preset: preview.preset, mode: preview.mode });
      for (const slot of preview.slots) slot.name = slotName(slot.key, slot.name);
      this.preview = preview;
    } catch (error) {
      this.problem = /** @type {Error} */ (error);
    }
    this.#asking = false;
    if (this.#again) await this.refresh();
    else this.paint();
  }

  /** @param {Partial<Draft["focus"]>} focus */
  look(focus) {
    Object.assign(this.focus, focus);
    this.uploads.clear();
    this.refresh();
  }

  /** Sets a preset's key, or with undefined has it inherited again. @type {(name: string, key: string, value: unknown) => void} */
  set(name, key, value) {
    const preset = (this.presets[name] ??= bare());
    if (value === undefined) delete preset[key];
    else preset[key] = value;
    if (!Object.keys(preset).length && this.isInherited(name)) delete this.presets[name];
    if (this.uploads.get(key) !== "busy") this.uploads.delete(key);
    this.problem = undefined;
    this.refresh();
  }

  /** @param {string} name */
  isInherited(name) {
    return this.all.get(name)?.layers.some((layer) => layer !== this.layer) ?? false;
  }

  /** @param {string} name */
  remove(name) {
    delete this.presets[name];
    this.refresh();
  }

  /** Moves one mode's mark, and leaves the other mode's default as it is. @type {(name: string, mode: SkinMode) => void} */
  makeDefault(name, mode) {
    const other = mode === "light" ? "dark" : "light";
    for (const [each, { _default: mark }] of Object.entries(this.presets)) {
      const keepsOther = mark === true && this.all.get(each)?.theme !== mode;
      if (each !== name && (mark === true || mark === mode)) this.set(each, "_default", keepsOther ? other : undefined);
    }
    this.set(name, "_default", this.preview?.[other].some((preset) => preset.name === name && preset.default) || mode);
  }

  /** @type {(name: string, slot: SkinSlot, file: File) => Promise<void>} */
  async upload(name, slot, file) {
    const refused = new Error(t("badFile", fileFacts(slot)));
    this.uploads.set(slot.key, "busy");
    this.paint();
    try {
      if (file.size > (slot.maxBytes ?? 0)) throw refused;
      const { value } = await request("POST", this.address + path`/uploads/${slot.key}`, file);
      this.uploads.delete(slot.key);
      this.set(name, slot.key, value);
    } catch (/** @type {any} */ error) {
      this.uploads.set(slot.key, error.code === "bad-skin-asset" ? refused : error);
      this.paint();
    }
  }

  async save() {
    if (this.#saving || !this.unsaved) return;
    this.#saving = true;
    const sent = JSON.stringify(this.presets);
    try {
      const { version } = await request("PUT", this.address, { presets: this.presets, version: this.#version });
      [this.#saved, this.#version, this.problem] = [sent, version, undefined];
    } catch (/** @type {any} */ error) {
      const overtaken = error.code === "skin-changed";
      if (overtaken) this.#version = (await get(this.address)).version;
      this.problem = overtaken ? new Error(t("changed")) : error;
    } finally {
      this.#saving = false;
    }
    await this.refresh();
  }
}

/** @param {SkinSlot} slot */
export const fileFacts = ({ formats = [], maxBytes = 0 }) => ({ formats: formats.join(", ").toUpperCase(), size: maxBytes / 2 ** 20 });

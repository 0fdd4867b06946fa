// A layer that is being edited. The server resolves and judges it; this only keeps what was set.
import { get, path, request } from "../api.js";
import { write } from "../write.js";
import { slotName, t } from "./words.js";

/** @type {SkinMode[]} */
export const modes = ["light", "dark"];

/** Has no prototype, since a preset may be named "constructor". @type {(object?: object) => Values} */
const bare = (object) => Object.assign(Object.create(null), object);

export class Draft {
  presets = bare();
  /** What is being looked at. An empty preset is the mode's default, and an empty element a sample. */
  focus = { preset: "", mode: modes[matchMedia("(prefers-color-scheme: dark)").matches ? 1 : 0], element: "" };
  /** @type {SkinPreview | undefined} */
  preview;
  /** @type {Error | undefined} */
  problem;
  /** Why a slot's last file was not taken. @type {Map<string, Error>} */
  refusals = new Map();
  /** Under way, by slot. @type {Map<string, {preset: string, stop: AbortController, done: Promise<boolean>}>} */
  uploads = new Map();
  saving = false;
  /** Is called whenever there is something new to show. */
  paint = () => {};

  #saved = "{}";
  #version = 0;
  #asking = false;
  #again = false;

  /** @param {string} address of the layer in the API @param {SkinLayer} layer */
  constructor(address, layer) {
    this.address = address;
    this.layer = layer;
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
  }

  get unsaved() {
    return this.uploads.size > 0 || JSON.stringify(this.presets) !== this.#saved;
  }

  /** Every preset of the layer and of those below it, once. */
  get all() {
    return new Map(modes.flatMap((mode) => this.preview?.[mode] ?? []).map((preset) => [preset.name, preset]));
  }

  async load() {
    const before = JSON.stringify(this.presets);
    const stored = await get(this.address);
    const overtaken = JSON.stringify(this.presets) !== before || stored.version < this.#version;
    if (overtaken) return;
    const { presets, version } = stored;
    this.presets = bare(Object.fromEntries(Object.entries(presets).map(([name, values]) => [name, bare(values)])));
    this.#markSaved(JSON.stringify(this.presets), version);
    this.refusals.clear();
    await this.refresh();
  }

  /** @param {string} presets @param {number} version */
  #markSaved(presets, version) {
    this.#saved = presets;
    this.#version = version;
    this.problem = undefined;
  }

  async discard() {
    if (this.saving) return;
    for (const { stop } of this.uploads.values()) stop.abort();
    await this.load();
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
    this.refusals.clear();
    this.refresh();
  }

  /** With undefined, the key is inherited again. @type {(preset: string, key: string, value: unknown) => void} */
  set(name, key, value) {
    const preset = (this.presets[name] ??= bare());
    if (value === undefined) delete preset[key];
    else preset[key] = value;
    if (!Object.keys(preset).length && this.isInherited(name)) delete this.presets[name];
    if (this.uploads.get(key)?.preset === name) this.uploads.get(key)?.stop.abort();
    this.refusals.delete(key);
    this.problem = undefined;
    this.refresh();
  }

  /** @param {string} name */
  isInherited(name) {
    return this.all.get(name)?.layers.some((layer) => layer !== this.layer) ?? false;
  }

  /** @param {string} name */
  remove(name) {
    for (const { preset, stop } of this.uploads.values()) if (preset === name) stop.abort();
    delete this.presets[name];
    this.refresh();
  }

  /** Leaves the other mode's default as it is. @type {(name: string, mode: SkinMode) => void} */
  makeDefault(name, mode) {
    const other = mode === "light" ? "dark" : "light";
    for (const [each, { _default: mark }] of Object.entries(this.presets)) {
      const keepsOther = mark === true && this.all.get(each)?.theme !== mode;
      if (each !== name && (mark === true || mark === mode)) this.set(each, "_default", keepsOther ? other : undefined);
    }
    this.set(name, "_default", this.preview?.[other].some((preset) => preset.name === name && preset.default) || mode);
  }

  /** A slot takes one file at a time. @type {(preset: string, slot: SkinSlot, file: File) => void} */
  upload(preset, slot, file) {
    if (this.uploads.has(slot.key)) return;
    const stop = new AbortController();
    this.refusals.delete(slot.key);
    this.uploads.set(slot.key, { preset, stop, done: this.#takeFile(preset, slot, file, stop.signal) });
    this.paint();
  }

  /**
   * Reports false if the file is still wanted and was not taken.
   * @type {(preset: string, slot: SkinSlot, file: File, signal: AbortSignal) => Promise<boolean>}
   */
  async #takeFile(preset, slot, file, signal) {
    const outcome = await sendFile(this.address, slot, file, signal).catch((error) => error);
    this.uploads.delete(slot.key);
    const failed = outcome instanceof Error && !signal.aborted;
    if (failed) this.refusals.set(slot.key, outcome);
    else if (!signal.aborted) this.set(preset, slot.key, outcome);
    this.paint();
    return !failed;
  }

  /** Waits for the uploads under way, and saves nothing if one of them fails. */
  async save() {
    if (this.saving || !this.unsaved) return;
    this.saving = true;
    this.paint();
    try {
      while (this.uploads.size) {
        const taken = await Promise.all([...this.uploads.values()].map(({ done }) => done));
        if (taken.includes(false)) throw new Error(t("uploadFailed"));
      }
      await this.#store();
    } catch (error) {
      this.problem = /** @type {Error} */ (error);
    }
    this.saving = false;
    // The form is busy until this returns, and must take the next Save while the preview is still on its way.
    this.refresh();
  }

  async #store() {
    const sent = JSON.stringify(this.presets);
    const body = { presets: this.presets, version: this.#version };
    try {
      const { version } = await write({ what: t("skin"), method: "PUT", path: this.address, body });
      this.#markSaved(sent, version);
    } catch (/** @type {any} */ error) {
      const isMarked = error.status === 422 && this.preview?.faults.some(({ old }) => !old);
      if (isMarked) throw new Error(t("refused"), { cause: error });
      if (error.code !== "skin-changed") throw error;
      this.#version = (await get(this.address)).version;
      throw new Error(t("changed"), { cause: error });
    }
  }
}

/**
 * Uploads a file to a layer, and gives the value that names it.
 * @type {(address: string, slot: SkinSlot, file: File, signal: AbortSignal) => Promise<string>}
 */
async function sendFile(address, slot, file, signal) {
  const refusal = t("badFile", fileFacts(slot));
  if (file.size > (slot.maxBytes ?? 0)) throw new Error(refusal);
  const what = t("uploadFor", slot);
  try {
    const { value } = await write({ what, path: address + path`/uploads/${slot.key}`, body: file, signal });
    return value;
  } catch (/** @type {any} */ error) {
    if (error.code !== "bad-skin-asset") throw error;
    // The server's reason names the attribute that an SVG lacks.
    const [attribute] = error.document.detail.match(/xmlns(:[\w.-]+)?(="[^"]*")?/) ?? [];
    throw new Error(attribute ? t("badSvg", { attribute }) : refusal, { cause: error });
  }
}

/** @param {SkinSlot} slot */
export const fileFacts = ({ formats = [], maxBytes = 0 }) =>
  ({ formats: formats.join(", ").toUpperCase(), size: maxBytes / 2 ** 20 });

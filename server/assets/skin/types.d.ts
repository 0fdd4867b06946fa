// What the server sends the Skin tab, as the Go types have it.

type SkinMode = "light" | "dark";
type SkinLayer = "bundled" | "team" | "site";
type SkinFault = { preset: string; slot: string; code: string; message: string; old: boolean };
type ListedPreset = { name: string; theme: SkinMode | "any"; default: boolean; layers: SkinLayer[] };
type SkinSlot = {
  key: string;
  type: "color" | "image" | "audio" | "video" | "boolean" | "number" | "range" | "list";
  name: string;
  description?: string;
  min: number;
  max: number;
  step?: number;
  values?: string[];
  formats?: string[];
  maxBytes?: number;
  value: unknown;
  address?: string;
  layer?: SkinLayer;
  preset?: string;
};
type SkinPreview = Record<SkinMode, ListedPreset[]> & {
  faults: SkinFault[];
  preset: string;
  mode: SkinMode;
  slots: SkinSlot[];
  origins: string[];
  sheet?: Sheet;
  contrast: { text: string; background: string; ratio: number }[];
};

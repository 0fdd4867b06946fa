// What the server sends, as the Go types of the same names have it.

type Named = { id: string; name: string };
type Campaign = Named & { bundle: string };
type Member = Named & { role: "gm" | "player"; audience?: string };
type Identity = { operator: boolean; memberships: { campaign: Campaign; member: Member }[] };

type Sheet = { name: string; language: string; theme?: string; look?: Record<string, string>; root: SheetNode };
type SheetNode = {
  key: string;
  type?: string;
  children?: SheetNode[];
  columns?: number;
  tab?: string;
  label?: string;
  style?: string;
  value?: Value;
  meter?: Meter;
  source?: string;
  element?: string;
  action?: string;
  asks?: boolean;
  derived?: string;
  look?: Record<string, string>;
};
type Meter = { amount: number; max: number; of: string };
type Value = { kind?: string; text?: string; head?: string[]; items?: Value[] };

type Die = { face: number; value: number } & Partial<
  Record<"rerolled" | "exploded" | "compounded" | "dropped" | "success" | "failure", boolean>
>;
type Roll = { expr: string; total: number; pools?: { label?: string; sides: number; fate?: boolean; dice: Die[] }[] };
type Rolled = { id: string; dice: Roll; rerolls: number };
type Happening = {
  seq: number;
  kind: string;
  time: string;
  actor?: Named;
  element?: Named;
  action?: Named;
  rolls?: { dice: Roll; faces?: boolean }[];
  rerolls?: number;
};
type Line = Happening & { label: string; text: string; whisper: boolean; sentences?: unknown[] };
type Write = { op: string; label: string; old?: Value; new?: Value };
type Entry = Happening & { line?: Line; mayUndo: boolean; undoes?: number; changes: Write[] };
type Explanation = {
  label: string;
  stored: Value;
  steps: { name: string; result: Value; reads: { label: string; value: Value; element: string; derived?: string }[] }[];
};

type Input = {
  name: string;
  label: string;
  description?: string;
  kind: string;
  value?: unknown;
  min?: number;
  max?: number;
  integer?: boolean;
  options?: { value: unknown; label: string }[];
  roll?: string;
};
type Want = "value" | "bounds" | "whole" | "shorter";
type Form = { title: string; description?: string; inputs: Input[] };
type Preset = Named & { description?: string; values: Record<string, unknown> };
type Wizard = { name: string; description?: string; presets: Preset[]; steps: Form[] };

type RosterItem = Named & {
  kind: string;
  owners: string[];
  readers: "all" | string[];
  mayAct: boolean;
  health?: string;
  meter?: Meter;
  status?: string[];
};
type Setting = {
  campaign: Campaign;
  me: Member;
  members: Member[];
  operator: boolean;
  origins: string[];
  rulebook?: { name: string; description?: string; language: string; kinds: Named[] };
};
type Update = {
  setting?: Setting;
  roster?: RosterItem[];
  sheet?: Sheet;
  log?: { lines: Line[]; more: boolean };
  lines?: Line[];
  changed?: string[];
  topics?: string[];
};

/** What the table page knows just now, for its panels and tools. */
type Table = Setting & {
  /** The campaign's path in the API, and among the pages' own endpoints. */
  api: string;
  pages: string;
  roster: RosterItem[];
  /** The id of the element in view, and its drawing. */
  element: string;
  sheet?: Sheet;
  /** Fires a CustomEvent named update, with the Update, after the page has followed it. */
  events: EventTarget;
};

// The types that only the pages have. The other .d.ts files are generated from the Go types: see types_test.go.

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

type Happening = Line | Entry;

/** What was typed for a round, by seat or by seat and category: "1" or "1.apples". */
type TypedScores = Record<string, string>;

type SkinLayer = ListedPreset["layers"][number];
type SkinMode = SkinPreview["mode"];

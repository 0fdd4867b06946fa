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
  /** A script beside the page may know better than it why a sheet is not there. */
  whyAbsent?: (element: string) => string | undefined;
  /**
   * Once the page has followed an Update, it fires CustomEvents that carry it: update always, rulebook if the bundle
   * has changed, and readable if sheets may have come or gone. It paints itself again on one named repaint.
   */
  events: EventTarget;
};

/** An element, as h() in dom.js describes it. */
type View = { tag: string; attributes: Attributes; children: Content[] };
type Attributes = { [name: string]: any; [handler: `on${string}`]: ((event: any) => unknown) | undefined };
type Content = View | string | false | null | undefined | Content[];
type Dialog = ReturnType<typeof import("./shell.js").openDialog>;
type Problem = import("./api.js").Problem;

/** What a form holds, by the names of its inputs. */
type Values = Record<string, any>;

type Vitals = Pick<RosterItem, "name" | "health" | "meter" | "status">;
type Order = NonNullable<RosterItem["order"]>;

type Happening = Line | Entry;

/** What was typed for a round, by seat or by seat and category: "1" or "1.apples". */
type TypedScores = Record<string, string>;

type SkinLayer = ListedPreset["layers"][number];
type SkinMode = SkinPreview["mode"];

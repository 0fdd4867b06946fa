// How rules reach the game. `fabledc types` writes this file afresh each time.

/** An element, such as self. It has no properties: read it with element.var, and write it with ledger.set. */
interface ElementRef {
  readonly [Fabled.opaque]: true;
}

/** The id of a Framework. */
type FrameworkRef = string;

/** Reads the tree that an action touches. A constructor may not use it. */
declare const element: {
  /** A field's current value, derived if the field is. Changing what it returns changes nothing stored. */
  var<F extends Fabled.Name<Fabled.Field>>(ref: ElementRef, field: F): Fabled.Reads[F];
  /** A field's stored value, before any ledger function. */
  base<F extends Fabled.Name<Fabled.Field>>(ref: ElementRef, field: F): Fabled.Reads[F];
  /** The child in a slot. */
  child(ref: ElementRef, slot: Fabled.Name<Fabled.Slot>): ElementRef;
  /** The members of a collection, in order. */
  children(ref: ElementRef, collection: Fabled.Name<Fabled.Collection>): ElementRef[];
  /** The element that holds this one, or null at the root. */
  parent(ref: ElementRef): ElementRef | null;
  /** The id of the element's Framework. */
  framework(ref: ElementRef): Fabled.Name<keyof Fabled.Frameworks>;
};

/** Writes, which only an action may do. After a refusal or a fault, none of them is kept. */
declare const ledger: {
  /** Stores a value in a field. */
  set<F extends Fabled.Name<Fabled.Field>>(ref: ElementRef, field: F, value: Fabled.Writes[F]): void;
  /** Adds to a field's stored number. A negative amount takes away. */
  add(ref: ElementRef, field: Fabled.Name<Fabled.NumberField>, amount: number): void;
  /** Makes a new member of a collection, from its constructor's inputs or from a preset's id. */
  attach(
    ref: ElementRef,
    collection: Fabled.Name<Fabled.Collection>,
    framework: Fabled.Name<keyof Fabled.Frameworks>,
    params?: object | Fabled.Name<Fabled.Preset>,
  ): ElementRef;
  /** Takes a member out of its collection. */
  detach(ref: ElementRef): void;
};

/** Rolls dice, and records their faces. Ledger functions and invariants may not. */
declare const dice: {
  /** The total of an expression such as "2d6+1" or "4d6kh3". */
  roll(expression: string): number;
  /** The faces that an expression keeps, as for counting sixes in "5d6". */
  faces(expression: string): number[];
};

/** Reads the files of tables/. To sort or change rows, copy them first. */
declare const table: {
  /** The row with a key, or whose range holds that number. A missing key is a fault. */
  get<T extends Fabled.Name<keyof Fabled.Tables>>(id: T, key: Fabled.AnyTable[T]["key"]): Fabled.AnyTable[T]["row"];
  /** Whether table.get would find a row. */
  has<T extends Fabled.Name<keyof Fabled.Tables>>(id: T, key: Fabled.AnyTable[T]["key"]): boolean;
  /** Every row, in the file's order. */
  rows<T extends Fabled.Name<keyof Fabled.Tables>>(id: T): Fabled.AnyTable[T]["row"][];
  /** Rolls the table's dice, and gives the row for their total. */
  roll<T extends Fabled.Name<keyof Fabled.Tables>>(id: T): Fabled.AnyTable[T]["row"];
};

/** Ends the action with a reason that the player reads. Nothing is written. */
declare function refuse(message: string): never;

/** Adds a sentence to the action's log line: `report("Hits for {damage}.", { damage })`. */
declare function report(template: string, values?: object): void;

declare const console: {
  /** Shown for a failing scenario and under `fabledc test -v`. A server drops it. */
  log(...values: unknown[]): void;
};

declare namespace Fabled {
  const opaque: unique symbol;

  /** Offers the known names, and accepts a computed one. `fabledc check` finds those that are misspelt. */
  type Name<Known> = Known | (string & {});

  /** The fields that a constructor declares. One whose result is unknown has none. */
  type Declared<Construct> = Construct extends (...inputs: any) => infer Result
    ? unknown extends Result ? {} : Result extends { name: unknown } ? Result : Result extends { values: infer Values } ? Values : Result
    : {};

  type Field = { [Id in keyof Frameworks]: keyof Frameworks[Id] & string }[keyof Frameworks];
  type ValueOf<F, Values = Frameworks[keyof Frameworks]> = Values extends unknown ? Values[F & keyof Values] : never;
  type NumberField = { [F in Field]: [Extract<ValueOf<F>, number>] extends [never] ? never : F }[Field];

  /** What may be stored. Whether a computed text or number is among a field's options is seen when the rule runs. */
  type Storable<T> = T extends string ? Name<T> : T extends number ? number : T extends boolean ? boolean
    : T extends readonly (infer Inner)[] ? readonly Storable<Inner>[] : { readonly [K in keyof T]: Storable<T[K]> };

  type Reads = { [F in Field]: ValueOf<F> } & { [computed: string]: any };
  type Writes = { [F in Field]: Storable<ValueOf<F>> } & { [computed: string]: unknown };
  type AnyTable = Tables & { [computed: string]: { key: string | number | boolean; row: any } };
}

// How rules reach the game. `fabledc types` writes this file afresh each time.

/** An element, such as self. It has no properties: read it with element.var, and write it with ledger.set. */
interface ElementRef {
  readonly [Fabled.opaque]: true;
}

/** The id of a Framework. */
type FrameworkRef = string;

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

// The built-ins that rules may use, in place of TypeScript's own library. What is not here
// is not in the sandbox. `fabledc types` writes this file afresh each time.
/* oxlint-disable no-shadow-restricted-names */

// ---- Arrays

interface ReadonlyArray<T> {
  readonly length: number;
  readonly [index: number]: T;
  /** The item at an index. -1 is the last. */
  at(index: number): T | undefined;
  /** A new array: these items, then those. */
  concat(...more: (T | readonly T[])[]): T[];
  /** Pairs of index and item, for a loop. */
  entries(): IterableIterator<[number, T]>;
  /** Whether all items pass the test. */
  every<S extends T>(test: (item: T, index: number, all: readonly T[]) => item is S): this is readonly S[];
  every(test: (item: T, index: number, all: readonly T[]) => unknown): boolean;
  /** A new array of the items that pass the test. */
  filter<S extends T>(test: (item: T, index: number, all: readonly T[]) => item is S): S[];
  filter(test: (item: T, index: number, all: readonly T[]) => unknown): T[];
  /** The first item that passes the test. */
  find<S extends T>(test: (item: T, index: number, all: readonly T[]) => item is S): S | undefined;
  find(test: (item: T, index: number, all: readonly T[]) => unknown): T | undefined;
  /** Where the first item that passes the test is, or -1. */
  findIndex(test: (item: T, index: number, all: readonly T[]) => unknown): number;
  /** The last item that passes the test. */
  findLast<S extends T>(test: (item: T, index: number, all: readonly T[]) => item is S): S | undefined;
  findLast(test: (item: T, index: number, all: readonly T[]) => unknown): T | undefined;
  /** Where the last item that passes the test is, or -1. */
  findLastIndex(test: (item: T, index: number, all: readonly T[]) => unknown): number;
  /** A new array with inner arrays unpacked, one level deep unless told otherwise. */
  flat<A>(this: A, depth?: 1): Fabled.Item<Fabled.Item<A>>[];
  flat(depth: number): any[];
  /** Like map, with each array that the function returns unpacked. */
  flatMap<U>(change: (item: T, index: number, all: readonly T[]) => U | readonly U[]): U[];
  forEach(visit: (item: T, index: number, all: readonly T[]) => void): void;
  includes(item: T, from?: number): boolean;
  /** Where the item first is, or -1. */
  indexOf(item: T, from?: number): number;
  /** The items as one text, with commas between them unless told otherwise. */
  join(between?: string): string;
  /** The indexes, for a loop. */
  keys(): IterableIterator<number>;
  /** Where the item last is, or -1. */
  lastIndexOf(item: T, from?: number): number;
  /** A new array of what the function makes of each item. */
  map<U>(change: (item: T, index: number, all: readonly T[]) => U): U[];
  /** Folds the items into one value, from the first: `faces.reduce((sum, n) => sum + n, 0)`. */
  reduce(fold: (soFar: T, item: T, index: number, all: readonly T[]) => T): T;
  reduce(fold: (soFar: T, item: T, index: number, all: readonly T[]) => T, start: T): T;
  reduce<U>(fold: (soFar: U, item: T, index: number, all: readonly T[]) => U, start: U): U;
  /** Like reduce, from the last item. */
  reduceRight(fold: (soFar: T, item: T, index: number, all: readonly T[]) => T): T;
  reduceRight(fold: (soFar: T, item: T, index: number, all: readonly T[]) => T, start: T): T;
  reduceRight<U>(fold: (soFar: U, item: T, index: number, all: readonly T[]) => U, start: U): U;
  /** A copy of the items from start up to, but without, end. */
  slice(start?: number, end?: number): T[];
  /** Whether any item passes the test. */
  some(test: (item: T, index: number, all: readonly T[]) => unknown): boolean;
  /** A copy in the opposite order. */
  toReversed(): T[];
  /** A sorted copy. Numbers need `(a, b) => a - b`, or they are sorted as texts. */
  toSorted(order?: (a: T, b: T) => number): T[];
  /** A copy with count items taken out at start, and others put there. */
  toSpliced(start: number, count?: number, ...items: T[]): T[];
  toString(): string;
  values(): IterableIterator<T>;
  /** A copy with one item replaced. */
  with(index: number, item: T): T[];
  [Symbol.iterator](): IterableIterator<T>;
}

interface Array<T> extends ReadonlyArray<T> {
  length: number;
  [index: number]: T;
  /** Sets every item, or those from start up to end. */
  fill(item: T, start?: number, end?: number): this;
  /** Takes the last item off. */
  pop(): T | undefined;
  /** Adds items at the end, and gives the new length. */
  push(...items: T[]): number;
  /** Turns this array round. */
  reverse(): T[];
  /** Takes the first item off. */
  shift(): T | undefined;
  /** Sorts this array. Numbers need `(a, b) => a - b`, or they are sorted as texts. */
  sort(order?: (a: T, b: T) => number): this;
  /** Takes count items out at start, puts others there, and gives those taken out. */
  splice(start: number, count?: number, ...items: T[]): T[];
  /** Adds items at the start, and gives the new length. */
  unshift(...items: T[]): number;
}

declare const Array: {
  <T = any>(length?: number): T[];
  <T>(...items: T[]): T[];
  new <T = any>(length?: number): T[];
  new <T>(...items: T[]): T[];
  /** An array from anything that a loop can go through, or from `{ length: 3 }`. */
  from<T>(source: Iterable<T> | ArrayLike<T>): T[];
  from<T, U>(source: Iterable<T> | ArrayLike<T>, change: (item: T, index: number) => U): U[];
  isArray(value: unknown): value is any[];
  of<T>(...items: T[]): T[];
};

// ---- Texts

interface String {
  readonly length: number;
  readonly [index: number]: string;
  /** The character at an index. -1 is the last. */
  at(index: number): string | undefined;
  charAt(index: number): string;
  charCodeAt(index: number): number;
  codePointAt(index: number): number | undefined;
  concat(...texts: string[]): string;
  endsWith(part: string, end?: number): boolean;
  includes(part: string, from?: number): boolean;
  /** Where the part first is, or -1. */
  indexOf(part: string, from?: number): number;
  /** Where the part last is, or -1. */
  lastIndexOf(part: string, from?: number): number;
  /** Below 0 if this text comes first in the rulebook's language, above 0 if the other does, and else 0. */
  localeCompare(other: string): number;
  padEnd(length: number, filler?: string): string;
  padStart(length: number, filler?: string): string;
  repeat(times: number): string;
  /** Replaces the first match. Rules have no regular expressions. */
  replace(part: string, by: string | ((part: string, index: number, whole: string) => string)): string;
  replaceAll(part: string, by: string | ((part: string, index: number, whole: string) => string)): string;
  /** The characters from start up to, but without, end. */
  slice(start?: number, end?: number): string;
  split(between: string, most?: number): string[];
  startsWith(part: string, from?: number): boolean;
  substr(start: number, length?: number): string;
  substring(start: number, end?: number): string;
  toLowerCase(): string;
  toString(): string;
  toUpperCase(): string;
  trim(): string;
  trimEnd(): string;
  trimStart(): string;
  valueOf(): string;
  [Symbol.iterator](): IterableIterator<string>;
}

declare const String: {
  (value?: unknown): string;
  fromCharCode(...codes: number[]): string;
  fromCodePoint(...codes: number[]): string;
};

// ---- Numbers and booleans

interface Number {
  toExponential(decimals?: number): string;
  /** The number as text, with exactly that many decimals. */
  toFixed(decimals?: number): string;
  toPrecision(digits?: number): string;
  toString(base?: number): string;
  valueOf(): number;
}

declare const Number: {
  (value?: unknown): number;
  readonly EPSILON: number;
  readonly MAX_SAFE_INTEGER: number;
  readonly MAX_VALUE: number;
  readonly MIN_SAFE_INTEGER: number;
  readonly MIN_VALUE: number;
  readonly NEGATIVE_INFINITY: number;
  readonly NaN: number;
  readonly POSITIVE_INFINITY: number;
  isFinite(value: unknown): boolean;
  isInteger(value: unknown): boolean;
  isNaN(value: unknown): boolean;
  isSafeInteger(value: unknown): boolean;
  parseFloat(text: string): number;
  parseInt(text: string, base?: number): number;
};

/** Arithmetic that gives the same result on every machine. For chance, use dice.roll. */
declare const math: {
  readonly E: number;
  readonly LN10: number;
  readonly LN2: number;
  readonly LOG10E: number;
  readonly LOG2E: number;
  readonly PI: number;
  readonly SQRT1_2: number;
  readonly SQRT2: number;
  abs(n: number): number;
  /** Rounds up. */
  ceil(n: number): number;
  /** The nearest number to n between low and high. */
  clamp(n: number, low: number, high: number): number;
  /** Rounds down. */
  floor(n: number): number;
  max(...numbers: number[]): number;
  min(...numbers: number[]): number;
  /** The exponent must be a whole number. */
  pow(n: number, exponent: number): number;
  /** Halves go up: 2.5 gives 3, and -2.5 gives -2. */
  round(n: number): number;
  /** -1, 0 or 1. */
  sign(n: number): number;
  sqrt(n: number): number;
  /** Drops the decimals. */
  trunc(n: number): number;
};
declare const Math: typeof math;

declare const Infinity: number;
declare const NaN: number;
declare function isFinite(n: number): boolean;
declare function isNaN(n: number): boolean;
declare function parseFloat(text: string): number;
declare function parseInt(text: string, base?: number): number;

interface Boolean {
  toString(): string;
  valueOf(): boolean;
}
declare function Boolean(value?: unknown): boolean;

// ---- Objects, functions and errors

interface Object {
  hasOwnProperty(key: PropertyKey): boolean;
}

declare const Object: {
  readonly prototype: Object;
  /** Copies the properties of the others into the first. */
  assign<T extends {}, U>(target: T, source: U): T & U;
  assign<T extends {}, U, V>(target: T, first: U, second: V): T & U & V;
  assign(target: object, ...sources: unknown[]): any;
  /** Pairs of key and value. */
  entries<T>(object: { [key: string]: T } | ArrayLike<T>): [string, T][];
  entries(object: {}): [string, any][];
  freeze<T extends { [key: string]: Leaf | null | object }, Leaf extends string | number | boolean>(value: T): Readonly<T>;
  freeze<T>(value: T): Readonly<T>;
  /** An object from pairs of key and value. */
  fromEntries<T>(pairs: Iterable<readonly [PropertyKey, T]>): { [key: string]: T };
  fromEntries(pairs: Iterable<readonly unknown[]>): any;
  hasOwn(object: object, key: PropertyKey): boolean;
  is(a: unknown, b: unknown): boolean;
  keys(object: {}): string[];
  values<T>(object: { [key: string]: T } | ArrayLike<T>): T[];
  values(object: {}): any[];
  [Symbol.hasInstance](value: unknown): value is object;
};

interface Function {
  apply(this: Function, self: unknown, args?: readonly unknown[]): any;
  call(this: Function, self: unknown, ...args: unknown[]): any;
}

interface Error {
  name: string;
  message: string;
}
/** Throwing is a fault. To turn a player away, use refuse. */
declare const Error: Fabled.ErrorMaker;
declare const RangeError: Fabled.ErrorMaker;
declare const TypeError: Fabled.ErrorMaker;

// ---- Maps and sets, which may be made only inside a function

interface ReadonlyMap<K, V> {
  readonly size: number;
  entries(): IterableIterator<[K, V]>;
  forEach(visit: (value: V, key: K, all: ReadonlyMap<K, V>) => void): void;
  get(key: K): V | undefined;
  has(key: K): boolean;
  keys(): IterableIterator<K>;
  values(): IterableIterator<V>;
  [Symbol.iterator](): IterableIterator<[K, V]>;
}

interface Map<K, V> extends ReadonlyMap<K, V> {
  clear(): void;
  delete(key: K): boolean;
  set(key: K, value: V): this;
}

declare const Map: {
  new (): Map<any, any>;
  new <K, V>(pairs?: Iterable<readonly [K, V]> | null): Map<K, V>;
};

interface ReadonlySet<T> {
  readonly size: number;
  entries(): IterableIterator<[T, T]>;
  forEach(visit: (item: T, same: T, all: ReadonlySet<T>) => void): void;
  has(item: T): boolean;
  keys(): IterableIterator<T>;
  values(): IterableIterator<T>;
  [Symbol.iterator](): IterableIterator<T>;
}

interface Set<T> extends ReadonlySet<T> {
  add(item: T): this;
  clear(): void;
  delete(item: T): boolean;
}

declare const Set: {
  new <T = any>(items?: Iterable<T> | null): Set<T>;
};

// ---- Types that are made from others

type PropertyKey = string | number | symbol;
type Record<Key extends PropertyKey, Value> = { [K in Key]: Value };
type Partial<Shape> = { [K in keyof Shape]?: Shape[K] };
type Required<Shape> = { [K in keyof Shape]-?: Shape[K] };
type Readonly<Shape> = { readonly [K in keyof Shape]: Shape[K] };
type Pick<Shape, Key extends keyof Shape> = { [K in Key]: Shape[K] };
type Omit<Shape, Key extends PropertyKey> = Pick<Shape, Exclude<keyof Shape, Key>>;
type Exclude<Choice, Unwanted> = Choice extends Unwanted ? never : Choice;
type Extract<Choice, Wanted> = Choice extends Wanted ? Choice : never;
type NonNullable<Value> = Value & {};
type Parameters<Fn extends (...args: any) => any> = Fn extends (...args: infer List) => any ? List : never;
type ReturnType<Fn extends (...args: any) => any> = Fn extends (...args: any) => infer Result ? Result : any;
type Uppercase<Text extends string> = intrinsic;
type Lowercase<Text extends string> = intrinsic;
type Capitalize<Text extends string> = intrinsic;
type Uncapitalize<Text extends string> = intrinsic;
type NoInfer<Value> = intrinsic;

declare namespace Fabled {
  type Item<List> = List extends readonly (infer Inner)[] ? Inner : List;
  interface ErrorMaker {
    (message?: string): Error;
    new (message?: string): Error;
  }
}

// ---- What the type checker itself needs, to follow loops and calls

/** @deprecated Rules cannot use Symbol. */
declare const Symbol: { readonly iterator: unique symbol; readonly hasInstance: unique symbol };
interface ArrayLike<T> {
  readonly length: number;
  readonly [index: number]: T;
}
interface Iterator<T, Last = any, Sent = any> {
  next(...sent: [] | [Sent]): { done?: false; value: T } | { done: true; value: Last };
}
interface Iterable<T, Last = any, Sent = any> {
  [Symbol.iterator](): Iterator<T, Last, Sent>;
}
interface IterableIterator<T, Last = undefined, Sent = any> extends Iterator<T, Last, Sent> {
  [Symbol.iterator](): IterableIterator<T, Last, Sent>;
}
interface CallableFunction extends Function {}
interface NewableFunction extends Function {}
interface IArguments {}
interface RegExp {}
interface ThisType<T> {}

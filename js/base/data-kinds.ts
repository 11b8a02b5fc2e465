// The table of what data may hold besides scalars. Copying, hashing, comparing and encoding all go by it.
import { isContainer, type PlainObject, setOwn } from './data.js';

/** An object's key, or an array's index. */
export type Step = string | number;

/** What an object holds. Both lists are new, and belong to the caller. */
export interface Contents {
  /** Only for a kind that has keys: the key of each item. */
  readonly keys?: string[];
  readonly items: unknown[];
}

/** Something about an object that a copy of it would lack. */
export interface Flaw {
  readonly problem: string;
  readonly step?: Step;
}

export interface DataKind<T extends object = object> {
  /** Its mark in JSON, and its tag in a hash. */
  readonly name: string;
  flawOf(value: T): Flaw | undefined;
  read(value: T): Contents;
  /** Begins a copy, which `fill` completes. An array's copy is the list of items itself. */
  start(value: T, contents: Contents): T;
  /** Makes these the items of `target`. Of an object, it leaves any other keys. */
  fill(target: T, contents: Contents): void;
}

export interface TypedArray extends ArrayBufferView {
  [index: number]: number | bigint;
  readonly length: number;
  set(source: TypedArray, offset?: number): void;
  subarray(start: number, end: number): TypedArray;
}

export type TypedArrayClass = new (source: number | TypedArray) => TypedArray;

const NO_CONTENTS: Contents = { items: [] };
const symbolKey = (key: symbol): Flaw => ({ problem: `the key ${String(key)} is a symbol` });

/** For an object that may have no properties but `allowed` ones, which come first. */
function extraProperty(value: object, what: string, allowed = 0): Flaw | undefined {
  const key = Reflect.ownKeys(value)[allowed];
  if (key === undefined) return undefined;
  return typeof key === 'symbol' ? symbolKey(key) : { problem: `${what} has a named key`, step: key };
}

const OBJECT: DataKind<PlainObject> = {
  name: 'object',
  flawOf(object) {
    for (const key of Object.getOwnPropertyNames(object)) {
      const property = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
      if (!('value' in property)) return { problem: 'the property is a getter or a setter', step: key };
      if (!property.enumerable) return { problem: 'the property is not enumerable', step: key };
    }
    const [symbol] = Object.getOwnPropertySymbols(object);
    return symbol && symbolKey(symbol);
  },
  read(object) {
    const keys = Object.keys(object);
    return { keys, items: keys.map((key) => object[key]) };
  },
  start: () => ({}),
  fill(object, { keys = [], items }) {
    for (let i = 0; i < keys.length; i++) setOwn(object, keys[i], items[i]);
  },
};

/** An object with no prototype. */
const DICTIONARY: DataKind<PlainObject> = { ...OBJECT, name: 'dictionary', start: () => Object.create(null) };

const ARRAY: DataKind<unknown[]> = {
  name: 'array',
  flawOf(array) {
    for (let i = 0; i < array.length; i++) {
      if (array[i] === undefined && !(i in array)) return { problem: 'the array has a hole', step: i };
    }
    // Counting the values spares the engine from making a string of each index.
    const hasMore = Object.values(array).length > array.length || Object.getOwnPropertySymbols(array).length > 0;
    return hasMore ? extraProperty(array, 'the array', array.length + 1) : undefined;
  },
  read: (array) => ({ items: array.slice() }),
  start: (_, { items }) => items,
  fill(array, { items }) {
    if (array === items) return;
    array.length = items.length;
    for (let i = 0; i < items.length; i++) array[i] = items[i];
  },
};

/** Its items are each key followed by its value. */
const MAP: DataKind<Map<unknown, unknown>> = {
  name: 'Map',
  flawOf: (map) => extraProperty(map, 'the Map'),
  read(map) {
    const items: unknown[] = [];
    for (const [key, value] of map) items.push(key, value);
    return { items };
  },
  start: () => new Map(),
  fill(map, { items }) {
    map.clear();
    for (let i = 0; i < items.length; i += 2) map.set(items[i], items[i + 1]);
  },
};

const SET: DataKind<Set<unknown>> = {
  name: 'Set',
  flawOf: (set) => extraProperty(set, 'the Set'),
  read: (set) => ({ items: [...set] }),
  start: () => new Set(),
  fill(set, { items }) {
    set.clear();
    for (const item of items) set.add(item);
  },
};

const DATE: DataKind<Date> = {
  name: 'Date',
  flawOf: (date) => extraProperty(date, 'the Date'),
  read: () => NO_CONTENTS,
  start: (date) => new Date(date.getTime()),
  fill() {},
};

/** Named keys can be found only by listing every index, which costs a hundred times as much as a copy. */
const MAX_LISTED_ELEMENTS = 256;

/** Those that this engine has, by name. */
export const TYPED_ARRAY_CLASSES = new Map<unknown, TypedArrayClass>(
  'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64'
    .split(' ')
    .map((element) => Reflect.get(globalThis, `${element}Array`))
    .filter((type) => type !== undefined)
    .map((type) => [type.name, type]),
);

function typedArrayKind(type: TypedArrayClass): DataKind<TypedArray> {
  return {
    name: type.name,
    flawOf: (array) =>
      array.length > MAX_LISTED_ELEMENTS ? undefined : extraProperty(array, 'the typed array', array.length),
    read: () => NO_CONTENTS,
    // One whose buffer has been transferred is empty, and cannot be read.
    start: (array) => new type(array.length === 0 ? 0 : array),
    fill() {},
  };
}

export const Kinds = { OBJECT, DICTIONARY, ARRAY, MAP, SET, DATE } as Record<
  'OBJECT' | 'DICTIONARY' | 'ARRAY' | 'MAP' | 'SET' | 'DATE',
  DataKind
>;

const BUILT_IN_KINDS = new Map<unknown, DataKind>(
  [MAP, SET, DATE, ...Array.from(TYPED_ARRAY_CLASSES.values(), typedArrayKind)].map((kind) => [kind.name, kind]),
);

/** Undefined for what is not data. It knows the built-in classes of any realm, and not their subclasses. */
export function kindOf(value: object): DataKind | undefined {
  const prototype = Object.getPrototypeOf(value);
  if (prototype === null) return DICTIONARY;
  if (isContainer(value)) return Array.isArray(value) ? ARRAY : OBJECT;
  const name = Object.prototype.toString.call(value).slice('[object '.length, -1);
  return prototype.constructor?.name === name ? BUILT_IN_KINDS.get(name) : undefined;
}

/** The steps from an object to one of its items, as its JSON has them. */
export function stepsTo(kind: DataKind, { keys }: Contents, position: number): Step[] {
  if (keys) return [keys[position]];
  return kind === MAP ? [position >> 1, position & 1] : [position];
}

// Undoes data-encoder.ts. The JSON is from `JSON.parse`, and an editor or a migration may have put anything in it.
import { isContainer, isScalar, MAX_DATA_DEPTH, type PlainObject } from './data.js';
import {
  type Contents,
  type DataKind,
  Kinds,
  type Step,
  TYPED_ARRAY_CLASSES,
  type TypedArray,
  type TypedArrayClass,
} from './data-kinds.js';
import type { DocumentPath } from './document-path.js';
import { describe, isObject } from './errors.js';
import { MAX_ID } from './ids.js';
import { needsEscape, SPECIAL_NUMBERS } from './json-data.js';
import { ObjectLinks } from './object-links.js';

const TOO_DEEP = `data nests more than ${MAX_DATA_DEPTH} deep; move its inner parts to the table "shared"`;

/** What `toJSON` writes, or that with an offset or without milliseconds. Engines differ in how they read other forms. */
const TIME = /^((?:\d{4}|[+-]\d{6})-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d{3})?(?:Z|[+-]\d\d:\d\d)$/;

const MARKED_KINDS = new Map<unknown, DataKind>(
  [Kinds.DICTIONARY, Kinds.MAP, Kinds.SET].map((kind) => [kind.name, kind]),
);

/** An element as the array takes it, or undefined if the JSON is of the wrong type. */
function elementOf(json: unknown, isBig: boolean): number | bigint | undefined {
  if (isBig) return typeof json === 'string' && /^-?\d{1,20}$/.test(json) ? BigInt(json) : undefined;
  return typeof json === 'number' ? json : SPECIAL_NUMBERS.get(json);
}

/** Refuses an element that the array would change by more than rounding a float. */
export function decodeElements(type: TypedArrayClass, json: unknown, path: DocumentPath): TypedArray {
  const elements = path.array(json);
  const array = new type(elements.length);
  const isBig = type.name.startsWith('Big');
  const isFloat = type.name.startsWith('Float');
  for (let i = 0; i < elements.length; i++) {
    const element = elementOf(elements[i], isBig);
    if (element !== undefined) array[i] = element;
    const fits = isFloat ? Number.isFinite(array[i]) === Number.isFinite(element) : array[i] === element;
    if (element === undefined || !fits) throw path.expected(`an element that a ${type.name} can hold`, elements[i], i);
  }
  return array;
}

/** An object that is still empty, with the JSON of its items. */
interface Unfilled {
  readonly target: object;
  readonly kind: DataKind;
  readonly json: unknown;
}

export interface DecoderOptions {
  /** What the encoder's `finish` gave, as the document has it under the key `shared`. */
  readonly shared?: unknown;
  /** Whether the data may have links to registered objects. */
  readonly allowLinks?: boolean;
  /** Gives the object for a key that is not in `shared`, if there is one. */
  readonly known?: (key: number) => object | undefined;
}

/** Decodes all the data of one document. Only those entries of the table that are used are read. */
export class DataDecoder {
  readonly links = new ObjectLinks();
  private readonly table: PlainObject;
  private readonly entries = new Map<number, object>();
  /** The entries that have been met and not read yet. They wait here, so that a chain of them may be of any length. */
  private readonly unread: [key: number, entry: Unfilled][] = [];
  /** The objects that `decode` has returned. */
  private readonly results = new Set<object>();

  constructor(
    private readonly path: DocumentPath,
    private readonly options: DecoderOptions = {},
  ) {
    this.table = options.shared === undefined ? {} : path.object(options.shared, 'shared');
  }

  /** Where the result has a registered object, it has a stand-in until `links.makeObjects` has run. */
  decode(json: unknown): unknown {
    if (isScalar(json)) return json;
    const value = this.decodeItem(json, 0);
    for (let next = this.unread.pop(); next; next = this.unread.pop()) {
      const [key, entry] = next;
      this.within(`(shared ${key})`, () => this.fill(entry, 0));
    }
    if (isObject(value)) this.results.add(value);
    return value;
  }

  /**
   * For after `links.makeObjects`: the final value of what `decode` returned, which is itself unless it is a stand-in.
   * Undefined for any other object. So with the decoder as its rules, a copy keeps only these results as they are.
   */
  substitute(object: object): unknown {
    return this.results.has(object) ? this.links.resolve(object) : undefined;
  }

  private within<T>(step: Step, read: () => T): T {
    this.path.enter(step);
    const result = read();
    this.path.leave();
    return result;
  }

  private decodeItem(json: unknown, depth: number): unknown {
    if (isScalar(json)) return json;
    if (!isContainer(json)) throw this.path.expected('plain data', json);
    const unfilled = this.startContainer(json);
    if (!unfilled) return this.decodeMark(json);
    this.fill(unfilled, depth);
    return unfilled.target;
  }

  private itemAt(step: Step, json: unknown, depth: number): unknown {
    if (isScalar(json)) return json;
    this.path.enter(step);
    const item = this.decodeItem(json, depth + 1);
    this.path.leave();
    return item;
  }

  /** Undefined unless the JSON is of something that has items. */
  private startContainer(json: PlainObject): Unfilled | undefined {
    if (Array.isArray(json)) return { target: [], kind: Kinds.ARRAY, json };
    if (!Object.hasOwn(json, '$')) return { target: {}, kind: Kinds.OBJECT, json };
    const kind = Object.keys(json).length === 2 ? MARKED_KINDS.get(json.$) : undefined;
    return kind && { target: kind.start(json, { items: [] }), kind, json: json.value };
  }

  private fill({ target, kind, json }: Unfilled, depth: number): void {
    if (depth >= MAX_DATA_DEPTH) throw this.path.error(TOO_DEEP);
    const contents = this.contentsOf(kind, json, depth);
    kind.fill(target, contents);
    const isCollection = target instanceof Map || target instanceof Set;
    if (isCollection && target.size < (json as unknown[]).length) {
      throw this.path.error(`the ${kind.name} has the same key twice; remove one of them`);
    }
    this.links.noteContainer(target, contents.items);
  }

  private contentsOf(kind: DataKind, json: unknown, depth: number): Contents {
    const { path } = this;
    if (kind === Kinds.OBJECT || kind === Kinds.DICTIONARY) {
      const object = path.object(json);
      const keys = Object.keys(object);
      const items = keys.map((key) => this.itemAt(key, object[key], depth));
      return { keys: keys.map((key) => (needsEscape(key) ? key.slice(1) : key)), items };
    }
    const list = path.array(json);
    const items: unknown[] = [];
    for (let i = 0; i < list.length; i++) {
      const item = list[i];
      if (kind !== Kinds.MAP) {
        items.push(this.itemAt(i, item, depth));
      } else if (Array.isArray(item) && item.length === 2) {
        this.within(i, () => items.push(this.itemAt(0, item[0], depth), this.itemAt(1, item[1], depth)));
      } else {
        throw path.expected('a [key, value] pair', item, i);
      }
    }
    return { items };
  }

  /** For an object that has the key "$", and no items. */
  private decodeMark(json: PlainObject): unknown {
    const { path } = this;
    const name = json.$;
    const keyCount = Object.keys(json).length;
    if (keyCount === 1 && name === 'undefined') return undefined;
    if (keyCount === 1 && SPECIAL_NUMBERS.has(name)) return SPECIAL_NUMBERS.get(name);
    if (keyCount === 2) {
      if (name === 'shared') return this.entry(path.integer(json.id, 1, MAX_ID, 'id'));
      if (name === 'object' && this.options.allowLinks) return this.links.to(path.integer(json.id, 1, MAX_ID, 'id'));
      if (name === 'Date') return this.decodeDate(json.value);
      const type = TYPED_ARRAY_CLASSES.get(name);
      if (type) return decodeElements(type, json.value, path);
    }
    throw path.error(
      `the key "$" marks a value that JSON lacks, and ${describe(name)} with these keys is no mark that can be here; ` +
        'write a key "$" of your own as "$$"',
    );
  }

  private decodeDate(json: unknown): Date {
    if (json === null) return new Date(Number.NaN);
    const [text = '', clock] = TIME.exec(typeof json === 'string' ? json : '') ?? [];
    const date = new Date(text);
    // Some engines take the 31st of February for a day in March.
    if (date.toJSON() !== null && new Date(`${clock}Z`).toJSON()?.startsWith(clock)) return date;
    throw this.path.expected('a time such as "2000-01-31T12:00:00.000Z"', json, 'value');
  }

  private entry(key: number): object {
    const entry = this.entries.get(key) ?? this.options.known?.(key) ?? this.startEntry(key);
    this.entries.set(key, entry);
    return entry;
  }

  private startEntry(key: number): object {
    const json = this.table[key];
    if (json === undefined) {
      throw this.path.error(`the table "shared" has no entry ${key}; put it back, or write the value in this place`);
    }
    return this.within(`(shared ${key})`, () => {
      const isMarkOnly = isContainer(json) && (json.$ === 'shared' || json.$ === 'object');
      const unfilled = isContainer(json) ? this.startContainer(json) : undefined;
      if (unfilled) this.unread.push([key, unfilled]);
      const entry = unfilled?.target ?? (isMarkOnly ? undefined : this.decodeItem(json, 0));
      if (!isObject(entry))
        throw this.path.expected('an array, an object, a Map, a Set, a Date or a typed array', json);
      return entry;
    });
  }
}

// Plain data as JSON, and back. docs/saves.md describes the encoding, which can never change.

import { type Copier, isContainer, isScalar, MAX_DATA_DEPTH, type PlainObject, setOwn, TOO_DEEP } from './data.js';
import type { DocumentPath } from './document-path.js';
import { describe, isObject } from './errors.js';
import { MAX_ID } from './ids.js';

/** The number, or its name if JSON has no way to write it. */
export function encodeNumber(value: number): number | string {
  if (Object.is(value, -0)) return '-0';
  return Number.isFinite(value) ? value : String(value);
}

/** The numbers that JSON has no way to write, by the names that `encodeNumber` gives them. */
export const SPECIAL_NUMBERS = new Map<unknown, number>([
  ['NaN', Number.NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['-0', -0],
]);

/** The key "$" marks a value that JSON lacks, so a key of the user's that is all "$" is saved with one more. */
export const needsEscape = (key: string): boolean => key.startsWith('$') && /^\$+$/.test(key);

/** Gives the id of the entity whose registered object this is, if the object is to be saved as a link to it. */
export type Linker = (object: object) => number | undefined;

/** A decoded link: a registered object inside a data field, as the id of its entity. */
class ObjectLink {
  constructor(readonly id: number) {}
}

/** Makes `copyData` replace each link by its object. As with a ref, a link to a missing entity gives null. */
export function linkResolver(objectOf: (id: number) => object | undefined): Copier {
  return { substitute: (item) => (item instanceof ObjectLink ? (objectOf(item.id) ?? null) : undefined) };
}

// JSON cannot share, so a shared container is written out wherever it occurs. One level of sharing, as in a grid of a
// few tiles, only multiplies the size, but many levels make it exponential. Data is refused when it passes both limits.
const MAX_SHARING_LEVELS = 3;
const MAX_SHARED_SIZE = 1e6;

interface EncodedContainer {
  /** Undefined until all its items are encoded, which is how a cycle is noticed. */
  json: object | undefined;
  /** How many values its text will have. */
  size: number;
  /** How deep containers nest in it, counting itself. */
  height: number;
  /** At how many levels, one inside another, it has a container that had been met before. */
  sharingLevels: number;
}

/** Encodes one value. Each container in it is encoded once, however often it occurs. */
class DataEncoder {
  /** Made on first use, since most data fields hold only a string. */
  private containers: Map<object, EncodedContainer> | undefined;

  constructor(
    private readonly path: DocumentPath,
    private readonly remedy: string,
    private readonly linker: Linker | undefined,
  ) {}

  /** `outer` is the container that the value is in, if any, and `depth` is how many containers it is in. */
  encode(value: unknown, outer: EncodedContainer | undefined, depth: number): unknown {
    const { path } = this;
    const linkedId = isObject(value) ? this.linker?.(value) : undefined;
    if (linkedId !== undefined) return { $: 'object', id: linkedId };
    if (!isContainer(value)) return this.encodeScalar(value);

    const earlier = this.containers?.get(value);
    if (earlier && !earlier.json) throw path.error(`a cycle would be lost; store an id instead, or ${this.remedy}`);
    if (depth + (earlier?.height ?? 1) > MAX_DATA_DEPTH) throw path.error(TOO_DEEP);
    const encoded = earlier ?? this.encodeContainer(value, depth + 1);
    if (outer) {
      outer.size += encoded.size;
      outer.height = Math.max(outer.height, encoded.height + 1);
      outer.sharingLevels = Math.max(outer.sharingLevels, encoded.sharingLevels + (earlier ? 1 : 0));
    }
    return encoded.json;
  }

  private encodeScalar(value: unknown): unknown {
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
    if (value === undefined) return { $: 'undefined' };
    if (typeof value !== 'number') {
      throw this.path.error(`${describe(value)} is not plain data, so it would be lost; ${this.remedy}`);
    }
    const encoded = encodeNumber(value);
    return typeof encoded === 'number' ? encoded : { $: encoded };
  }

  private encodeContainer(container: PlainObject, depth: number): EncodedContainer {
    const { path } = this;
    const encoded: EncodedContainer = { json: undefined, size: 0, height: 1, sharingLevels: 0 };
    this.containers ??= new Map();
    this.containers.set(container, encoded);

    const encodeItem = (key: string | number): unknown => {
      encoded.size++;
      path.enter(key);
      const item = this.encode(container[key], encoded, depth);
      path.leave();
      return item;
    };
    let json: object;
    if (Array.isArray(container)) {
      json = Array.from(container, (_, index) => encodeItem(index));
    } else {
      json = {};
      for (const key of Object.keys(container)) setOwn(json, needsEscape(key) ? `$${key}` : key, encodeItem(key));
    }

    if (encoded.sharingLevels > MAX_SHARING_LEVELS && encoded.size > MAX_SHARED_SIZE) {
      throw path.error(
        `shared objects contain other shared objects, and a save would copy them into ${encoded.size} values; ` +
          'keep each once, and refer to it by a name or an id',
      );
    }
    encoded.json = json;
    return encoded;
  }
}

/** Gives what `JSON.stringify` can write without loss. `remedy` tells the user what to do about what is not data. */
export function encodeData(value: unknown, path: DocumentPath, remedy: string, linker?: Linker): unknown {
  return new DataEncoder(path, remedy, linker).encode(value, undefined, 0);
}

/**
 * Undoes `encodeData`. `json` is from `JSON.parse`, and a migration may have put anything in it. With `allowLinks` the
 * result may contain links, which `linkResolver` turns into objects.
 */
export function decodeData(json: unknown, path: DocumentPath, allowLinks = false): unknown {
  return decodeAtDepth(json, path, allowLinks, 0);
}

function decodeAtDepth(json: unknown, path: DocumentPath, allowLinks: boolean, depth: number): unknown {
  if (isScalar(json)) return json;
  if (!isContainer(json)) throw path.expected('plain data', json);
  if (Object.hasOwn(json, '$')) return decodeMarked(json, path, allowLinks);
  if (depth >= MAX_DATA_DEPTH) throw path.error(TOO_DEEP);

  const decodeItem = (key: string | number): unknown => {
    path.enter(key);
    const item = decodeAtDepth(json[key], path, allowLinks, depth + 1);
    path.leave();
    return item;
  };
  if (Array.isArray(json)) return json.map((_, index) => decodeItem(index));
  const decoded = {};
  for (const key of Object.keys(json)) setOwn(decoded, needsEscape(key) ? key.slice(1) : key, decodeItem(key));
  return decoded;
}

/** For an object that has the key "$". */
function decodeMarked(json: PlainObject, path: DocumentPath, allowLinks: boolean): unknown {
  const name = json.$;
  const keyCount = Object.keys(json).length;
  if (keyCount === 2 && name === 'object' && allowLinks) return new ObjectLink(path.integer(json.id, 1, MAX_ID, 'id'));
  if (keyCount === 1 && name === 'undefined') return undefined;
  if (keyCount === 1 && SPECIAL_NUMBERS.has(name)) return SPECIAL_NUMBERS.get(name);
  throw path.error(
    'the key "$" is reserved for NaN, Infinity, -Infinity, -0, undefined and links to objects; ' +
      'write a key "$" of your own as "$$"',
  );
}

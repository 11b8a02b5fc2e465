// Plain data as JSON, and back. docs/saves.md describes the encoding, which can never change.

import { type Copier, isContainer, isScalar, MAX_DATA_DEPTH, type PlainObject, setOwn, TOO_DEEP } from './data.js';
import type { DocumentPath } from './document-path.js';
import { describe } from './errors.js';
import { MAX_ID } from './ids.js';

/** By name, those that JSON has no way to write. */
export const SPECIAL_NUMBERS = new Map<unknown, number>(
  [Number.NaN, Infinity, -Infinity, -0].map((value) => [encodeNumber(value), value]),
);

const isTagLike = (key: string): boolean => key.startsWith('$') && /^\$+$/.test(key);

/** The number, or its name if JSON has no way to write it. */
export function encodeNumber(value: number): number | string {
  if (Object.is(value, -0)) return '-0';
  return Number.isFinite(value) ? value : String(value);
}

/** A container as it is saved. JSON cannot share, so it is written out wherever it occurs. */
interface Encoded {
  json: unknown;
  /** How many values its text has, and how deep they nest. */
  size: number;
  height: number;
  /** At how many levels, one inside another, it meets a container that it has met before. */
  sharing: number;
}

function encodeScalar(value: unknown, path: DocumentPath, remedy: string): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (value === undefined) return { $: 'undefined' };
  if (typeof value !== 'number') throw path.error(`${describe(value)} would be lost; ${remedy}`);
  const encoded = encodeNumber(value);
  return typeof encoded === 'number' ? encoded : { $: encoded };
}

/** A registered object inside a data field, as the id of its entity. */
class ObjectLink {
  constructor(readonly id: number) {}
}

/** Copies decoded data with each link replaced by its object. As with a ref, a link to what is not there gives null. */
export const linkResolver = (objectOf: (id: number) => object | undefined): Copier => ({
  substitute: (item) => (item instanceof ObjectLink ? (objectOf(item.id) ?? null) : undefined),
});

/** Gives the entity that an object is to be saved as a link to, if any. */
export type Linker = (object: object) => number | undefined;

function encodeLink(value: unknown, linker: Linker | undefined): object | undefined {
  const id = typeof value === 'object' && value !== null ? linker?.(value) : undefined;
  return id === undefined ? undefined : { $: 'object', id };
}

/** `remedy` is what to do about a value that is not data. Each container is encoded once, however often it occurs. */
export function encodeData(root: unknown, path: DocumentPath, remedy: string, linker?: Linker): unknown {
  // One level of sharing, as in a grid of a few tiles, only multiplies the size. Many levels make it exponential.
  const MAX_SHARING = 3;
  const MAX_SHARED_SIZE = 1e6;
  const rootLink = encodeLink(root, linker);
  if (rootLink) return rootLink;
  if (!isContainer(root)) return encodeScalar(root, path, remedy);
  // One that is still open has no `json` yet.
  const known = new Map<object, Encoded>();

  const encodeItem = (outer: Encoded, value: unknown, depth: number): unknown => {
    outer.size++;
    const link = encodeLink(value, linker);
    if (link) return link;
    if (!isContainer(value)) return encodeScalar(value, path, remedy);
    const met = known.get(value);
    if (met && !met.json) throw path.error(`a cycle would be lost; use an id, or ${remedy}`);
    if (depth + (met?.height ?? 1) > MAX_DATA_DEPTH) throw path.error(TOO_DEEP);
    const inner = met ?? encodeContainer(value, depth + 1);
    outer.size += inner.size;
    outer.height = Math.max(outer.height, inner.height + 1);
    outer.sharing = Math.max(outer.sharing, inner.sharing + (met ? 1 : 0));
    return inner.json;
  };

  const encodeContainer = (container: PlainObject, depth: number): Encoded => {
    const encoded: Encoded = { json: undefined, size: 0, height: 1, sharing: 0 };
    known.set(container, encoded);
    const itemAt = (key: string | number): unknown => {
      path.enter(key);
      const json = encodeItem(encoded, container[key], depth);
      path.leave();
      return json;
    };
    const json = Array.isArray(container) ? Array.from(container, (_, i) => itemAt(i)) : {};
    if (!Array.isArray(container)) {
      for (const key of Object.keys(container)) setOwn(json, isTagLike(key) ? `$${key}` : key, itemAt(key));
    }
    if (encoded.sharing > MAX_SHARING && encoded.size > MAX_SHARED_SIZE) {
      throw path.error(`shared objects would be saved as ${encoded.size} values; keep each once, and use an id`);
    }
    encoded.json = json;
    return encoded;
  };

  return encodeContainer(root, 1).json;
}

/** `source` is from JSON.parse, and perhaps changed by a migration. With `links`, the result may have ObjectLinks. */
export function decodeData(source: unknown, path: DocumentPath, links = false, depth = 0): unknown {
  if (!isContainer(source)) {
    if (isScalar(source)) return source;
    throw path.expected('plain data', source);
  }
  if (Object.hasOwn(source, '$')) return decodeTagged(source, path, links);
  if (depth >= MAX_DATA_DEPTH) throw path.error(TOO_DEEP);
  const itemAt = (key: string | number): unknown => {
    path.enter(key);
    const decoded = decodeData(source[key], path, links, depth + 1);
    path.leave();
    return decoded;
  };
  if (Array.isArray(source)) return source.map((_, i) => itemAt(i));
  const decoded = {};
  for (const key of Object.keys(source)) setOwn(decoded, isTagLike(key) ? key.slice(1) : key, itemAt(key));
  return decoded;
}

function decodeTagged(source: PlainObject, path: DocumentPath, links: boolean): unknown {
  const name = source.$;
  if (links && name === 'object' && Object.keys(source).length === 2)
    return new ObjectLink(path.integer(source.id, 1, MAX_ID, 'id'));
  if (Object.keys(source).length === 1 && (name === 'undefined' || SPECIAL_NUMBERS.has(name))) {
    return SPECIAL_NUMBERS.get(name);
  }
  throw path.error('unknown use of "$"; write that key as "$$"');
}

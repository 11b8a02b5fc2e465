// Plain data as JSON, and back. docs/saves.md describes the encoding, which can never change.
import { describe } from '../errors.js';
import { isContainer, MAX_DATA_DEPTH, type PlainObject, setOwn } from '../schema/data.js';
import type { Place } from './place.js';

const SPECIAL_NUMBERS: ReadonlyMap<unknown, number> = new Map([
  ['NaN', Number.NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['-0', -0],
]);

const TAG = '$';
const isTagLike = (key: string): boolean => key.startsWith(TAG) && /^\$+$/.test(key);
const TOO_DEEP = `data nests more than ${MAX_DATA_DEPTH} deep; flatten it`;

/** The number, or its name if JSON has no way to write it. */
export function encodeNumber(value: number): number | string {
  if (Object.is(value, -0)) return '-0';
  return Number.isFinite(value) ? value : String(value);
}

/** Undefined if it is no number. */
export function decodeNumber(value: unknown): number | undefined {
  return typeof value === 'number' ? value : SPECIAL_NUMBERS.get(value);
}

/** `remedy` is what to do about a value that is not data. `open` holds the containers that this one is in. */
export function encodeData(value: unknown, place: Place, remedy: string, open: object[] = []): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (value === undefined) return { [TAG]: 'undefined' };
  if (typeof value === 'number') {
    const encoded = encodeNumber(value);
    return typeof encoded === 'number' ? encoded : { [TAG]: encoded };
  }
  if (!isContainer(value)) throw place.error(`${describe(value)} would be lost; ${remedy}`);
  if (open.includes(value)) throw place.error(`a cycle would be lost; store an id, or ${remedy}`);
  if (open.push(value) > MAX_DATA_DEPTH) throw place.error(TOO_DEEP);
  const member = (key: string | number): unknown => {
    place.enter(key);
    const encoded = encodeData(value[key], place, remedy, open);
    place.leave();
    return encoded;
  };
  const encoded = Array.isArray(value) ? Array.from(value, (_, i) => member(i)) : {};
  if (!Array.isArray(value)) {
    for (const key of Object.keys(value)) setOwn(encoded, isTagLike(key) ? TAG + key : key, member(key));
  }
  open.pop();
  return encoded;
}

/** `value` is fresh from JSON.parse. */
export function decodeData(value: unknown, place: Place, depth = 0): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const source = value as PlainObject;
  if (Object.hasOwn(source, TAG)) return decodeTagged(source, place);
  if (depth >= MAX_DATA_DEPTH) throw place.error(TOO_DEEP);
  const member = (key: string | number): unknown => {
    place.enter(key);
    const decoded = decodeData(source[key], place, depth + 1);
    place.leave();
    return decoded;
  };
  if (Array.isArray(value)) return value.map((_, i) => member(i));
  const decoded = {};
  for (const key of Object.keys(source)) setOwn(decoded, isTagLike(key) ? key.slice(1) : key, member(key));
  return decoded;
}

function decodeTagged(source: PlainObject, place: Place): unknown {
  const name = source[TAG];
  if (Object.keys(source).length === 1 && (name === 'undefined' || SPECIAL_NUMBERS.has(name))) {
    return SPECIAL_NUMBERS.get(name);
  }
  throw place.error('"$" stands alone, for NaN, Infinity, -Infinity, -0 or undefined; write a key "$" as "$$"');
}

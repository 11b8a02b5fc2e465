// What writing and reading a save share. docs/saves.md describes the format.

import { expected } from '../../base/errors.js';

export const FORMAT = 'entity-wasm';
/** The one that is written. Each version only adds to the one before, so one reader serves them all. */
export const VERSION = 3;

/** Values by field name, as JSON has them. */
// biome-ignore lint/suspicious/noExplicitAny: an old save's fields are whatever they were then
export type SavedFields = Record<string, any>;

/** One item of a save's `entities`. */
export interface SavedEntity {
  id: number;
  /** By component name. */
  components?: Record<string, SavedFields>;
  parent?: number;
  /** Its position among its parent's children. */
  order?: number;
  disabled?: boolean;
  /** The type string, if it holds an object. */
  type?: string;
  // biome-ignore lint/suspicious/noExplicitAny: registered objects are untyped
  object?: any;
  /** The entity whose object it shares. */
  objectOf?: number;
}

/** A save, as `JSON.parse` gives it. */
export interface SaveDocument {
  format: string;
  version: number;
  /** What `save` was given as `meta`. */
  // biome-ignore lint/suspicious/noExplicitAny: each game chooses it, and changes it over time
  meta?: any;
  nextId: number;
  /** By component name. */
  resources: Record<string, SavedFields>;
  entities: SavedEntity[];
  /** Data that is in several places, by id. Each of those places has `{ "$": "shared", "id": 1 }`. */
  // biome-ignore lint/suspicious/noExplicitAny: it is whatever the data fields and objects held
  shared?: Record<string, any>;
  /** Where the entities were stored. A load passes over it if it no longer fits them, so a migration can leave it. */
  storage?: unknown;
}

/** Turns registered objects that are not plain data, such as class instances, into data and back. */
export interface ObjectCodec {
  /**
   * Returns plain data. `save` needs this one.
   *
   * The data may hold other registered objects. An object that is returned twice is saved once, as shared, so return a
   * new one in each call: one that is filled again for the next entity throws `NOT_SERIALIZABLE`.
   */
  // biome-ignore lint/suspicious/noExplicitAny: registered objects are untyped
  save?(object: any, type: string): unknown;
  /**
   * Returns the object for what `save` gave. `load` needs this one.
   *
   * It is called for the innermost registered object first, so `data` holds finished objects. In a cycle, `data` has a
   * stand-in for an object that is not made yet. Store that in a public property, or in data that such a property leads
   * to, and it is replaced before the load returns. Reading it, keeping it only in a `#private` field or a closure, or
   * returning a promise throws `INVALID_ARGUMENT`.
   */
  // biome-ignore lint/suspicious/noExplicitAny: and so is their data
  load?(data: any, type: string): object;
}

/** If there is a codec, it must have the method. */
export function checkCodec(call: string, codec: ObjectCodec | undefined, method: keyof ObjectCodec): void {
  if (codec === undefined || typeof codec?.[method] === 'function') return;
  throw expected(call, `objects.${method} to be a function`, codec?.[method]);
}

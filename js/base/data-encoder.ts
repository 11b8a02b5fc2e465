// Data as JSON. docs/saves.md describes the encoding, which may gain marks and can never lose one.
import { type PlainObject, setOwn } from './data.js';
import { Kinds, type TypedArray } from './data-kinds.js';
import { DataNode, DataWalk, refuseAt } from './data-walk.js';
import type { DocumentPath } from './document-path.js';
import { fingerprint } from './fingerprint.js';
import { encodeNumber, type Linker, needsEscape } from './json-data.js';

/** A node at a multiple of this depth goes in the table, so that the JSON of any data nests only so deep. */
const MAX_INLINE_DEPTH = 100;

/** Whether a node is written in the document's table, and not in its place. */
export const belongsInTable = ({ isShared, depth }: DataNode): boolean =>
  isShared || (depth > 0 && depth % MAX_INLINE_DEPTH === 0);

/** Gives a node's key in the table, or undefined if it is written in its place. */
export type TableKeys = (node: DataNode) => number | undefined;

const escapeKey = (key: string): string => (needsEscape(key) ? `$${key}` : key);

export function encodeElements(array: TypedArray): (number | string)[] {
  return Array.from(array, (element) => (typeof element === 'bigint' ? String(element) : encodeNumber(element)));
}

/** For what a walk has given, or one of a node's items. */
export function encodeItem(item: unknown, tableKeyOf: TableKeys): unknown {
  if (item instanceof DataNode) {
    const id = tableKeyOf(item);
    return id === undefined ? encodeNode(item, tableKeyOf) : { $: 'shared', id };
  }
  if (item === undefined) return { $: 'undefined' };
  if (typeof item !== 'number') return item;
  const encoded = encodeNumber(item);
  return typeof encoded === 'number' ? encoded : { $: encoded };
}

/** The node itself, even if it is in the table. */
export function encodeNode({ kind, value, keys, items: nodeItems }: DataNode, tableKeyOf: TableKeys): unknown {
  const $ = kind.name;
  const items = nodeItems.map((item) => encodeItem(item, tableKeyOf));
  if (keys) {
    const object = {};
    for (let i = 0; i < keys.length; i++) setOwn(object, escapeKey(keys[i]), items[i]);
    return kind === Kinds.OBJECT ? object : { $, value: object };
  }
  switch (kind) {
    case Kinds.ARRAY:
      return items;
    case Kinds.SET:
      return { $, value: items };
    case Kinds.MAP:
      return { $, value: Array.from({ length: items.length / 2 }, (_, i) => items.slice(2 * i, 2 * i + 2)) };
    case Kinds.DATE:
      return { $, value: (value as Date).toJSON() };
    default:
      return { $, value: encodeElements(value as TypedArray) };
  }
}

const keyInTable: TableKeys = (node) => node.userData as number | undefined;

/** How a value is written depends on whether a later one shares it, so its JSON is made when the text is. */
class PendingJson {
  constructor(private readonly node: DataNode) {}

  toJSON(): unknown {
    return encodeItem(this.node, keyInTable);
  }
}

/**
 * For what an encoder has returned, once it has finished. `JSON.stringify` does this by itself, but V8 has a much faster
 * way for a document with no `toJSON`, as the benchmark's row "save a rich world" shows.
 */
export const finalJson = (encoded: unknown): unknown => (encoded instanceof PendingJson ? encoded.toJSON() : encoded);

/**
 * Encodes all the data of one document. What its methods return is only for `JSON.stringify`, which must be called
 * after `finish`.
 */
export class DataEncoder {
  private readonly walk: DataWalk;
  /** What a codec has returned, with its fingerprint at that time. */
  private readonly converted: { data: unknown; entity: number | undefined; fingerprint: unknown }[] = [];

  constructor(
    private readonly path: DocumentPath,
    private readonly linker?: Linker,
  ) {
    this.walk = new DataWalk({
      substitute(object) {
        const id = linker?.(object);
        return id === undefined ? undefined : { $: 'object', id };
      },
    });
  }

  /** `remedy` tells the user what to do about what is not data. */
  encode(value: unknown, remedy: string): unknown {
    if (typeof value === 'string') return value;
    return this.pending(this.walk.add(value, refuseAt(this.path, remedy)));
  }

  /** For a registered object, which anywhere else is a link. `data` is the object, or what a codec has made of it. */
  encodeObject(object: unknown, data: unknown, remedy: string): unknown {
    const encoded = this.pending(this.walk.add(data, refuseAt(this.path, remedy), data === object));
    if (data !== object) this.converted.push({ data, entity: this.path.entity, fingerprint: this.fingerprintOf(data) });
    return encoded;
  }

  private fingerprintOf(data: unknown): unknown {
    return fingerprint(data, (object) => this.linker?.(object) !== undefined);
  }

  /** An object that is met twice counts as shared, so one that a codec fills again for each entity would lose data. */
  private checkUnchanged(): void {
    for (const { data, entity, fingerprint } of this.converted) {
      if (Object.is(fingerprint, this.fingerprintOf(data))) continue;
      this.path.entity = entity;
      throw this.path.error(
        'objects.save changed what it had returned for this entity; return new objects in each call',
      );
    }
  }

  /** As `encode`, for an object that nothing else holds. The result is a plain object, which may be given more keys. */
  encodeFields(fields: PlainObject, remedy: string): PlainObject {
    const encoded = {};
    for (const key of Object.keys(fields)) {
      this.path.enter(key);
      setOwn(encoded, escapeKey(key), this.encode(fields[key], remedy));
      this.path.leave();
    }
    return encoded;
  }

  /** Returns the table of what is shared, for the document to hold. Undefined if nothing is. */
  finish(): PlainObject | undefined {
    const shared = this.walk.nodes.filter(belongsInTable);
    if (shared.length === 0) return undefined;
    this.checkUnchanged();
    for (const [index, node] of shared.entries()) node.userData = index + 1;
    return Object.fromEntries(shared.map((node) => [node.userData, encodeNode(node, keyInTable)]));
  }

  private pending(item: unknown): unknown {
    return item instanceof DataNode ? new PendingJson(item) : encodeItem(item, keyInTable);
  }
}

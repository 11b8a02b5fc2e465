// The registered objects of a state, which travel as JSON.
import { isContainer } from '../base/data.js';
import { DocumentPath } from '../base/document-path.js';
import { MAX_ID } from '../base/ids.js';
import { decodeData, encodeData } from '../base/json-data.js';
import { checkWritable, type Internals, type ObjectCodec } from '../core/internal.js';
import { EVERY_OBJECT } from '../schema/terms.js';
import { readUntrusted } from './envelope.js';

export interface RegisteredObject {
  readonly id: number;
  readonly type: string;
  readonly object: object;
}

/** One entity's object in a message. `sameAs` is an earlier entity that has the same object, or else 0. */
type EncodedObject = [id: number, type: string, sameAs: number, data?: unknown];

export function listObjects(world: Internals): RegisteredObject[] {
  return Array.from(world.listIds(EVERY_OBJECT), (id) => ({
    id,
    type: world.typeOf(id) as string,
    object: world.objectOf(id) as object,
  }));
}

/** This runs the caller's `objects.save`. */
export function encodeObjects(
  call: string,
  objects: readonly RegisteredObject[],
  codec: ObjectCodec | undefined,
): EncodedObject[] {
  const path = DocumentPath.writing(call);
  const firstIds = new Map<object, number>();
  return objects.map(({ id, type, object }) => {
    const sameAs = firstIds.get(object);
    if (sameAs !== undefined) return [id, type, sameAs];
    firstIds.set(object, id);
    path.entity = id;
    const data = codec?.save ? codec.save(object, type) : object;
    return [id, type, 0, encodeData(data, path, 'have objects.save turn it into plain data')];
  });
}

export interface DecodedObject {
  readonly id: number;
  readonly type: string;
  readonly sameAs: number;
  readonly data: unknown;
}

export function decodeObjects(
  call: string,
  objects: readonly unknown[],
  codec: ObjectCodec | undefined,
): DecodedObject[] {
  const path = DocumentPath.reading(call);
  const earlierIds = new Set<unknown>();

  function decode([id, type, sameAs, json]: readonly unknown[]): DecodedObject {
    if (typeof type !== 'string') throw path.expected('a type string', type);
    if (sameAs !== 0 && !earlierIds.has(sameAs)) throw path.expected('the id of an earlier object', sameAs);
    const data = sameAs === 0 ? decodeData(json, path) : undefined;
    if (sameAs === 0 && !codec && !isContainer(data)) throw path.expected('an object', data);
    earlierIds.add(id);
    return { id: path.integer(id, 1, MAX_ID, 'id'), type, sameAs: sameAs as number, data };
  }

  return readUntrusted(call, () => objects.map((object) => decode(path.array(object))));
}

/** By id. This runs the caller's `objects.load`. */
export function makeObjects(
  call: string,
  decoded: readonly DecodedObject[],
  codec: ObjectCodec | undefined,
): Map<number, object> {
  const objects = new Map<number, object>();
  for (const { id, type, sameAs, data } of decoded) {
    const object = objects.get(sameAs) ?? (codec?.load ? codec.load(data, type) : data);
    checkWritable(`${call}: objects.load`, type, object);
    objects.set(id, object as object);
  }
  return objects;
}

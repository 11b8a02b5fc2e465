// The JSON of a state: its data fields, resources and registered objects. They are one document, so they may share.
import { DataDecoder } from '../base/data-decoder.js';
import { DataEncoder } from '../base/data-encoder.js';
import { DocumentPath } from '../base/document-path.js';
import { isObject } from '../base/errors.js';
import { MAX_ID } from '../base/ids.js';
import type { ObjectData } from '../base/object-links.js';
import { checkRegistrable, type Internals, type ObjectCodec } from '../core/internal.js';
import type { Layout } from '../schema/layout.js';
import { EVERY_OBJECT, EVERYTHING } from '../schema/terms.js';
import { readUntrusted } from './envelope.js';
import {
  DATA_REMEDY,
  type DecodedValue,
  decodeFieldValues,
  type EncodedValue,
  forEachValue,
  type ListedField,
  listedFieldsOf,
} from './field-values.js';
import { QueryView } from './view.js';

export interface RegisteredObject {
  readonly id: number;
  readonly type: string;
  readonly object: object;
}

/** What a world holds in JavaScript, by reference. */
export interface CapturedData {
  readonly values: readonly [id: number, listed: ListedField, value: unknown][];
  readonly objects: readonly RegisteredObject[];
}

/** One entity's object in a message. `sameAs` is an earlier entity that has the same object, or else 0. */
type EncodedObject = [id: number, type: string, sameAs: number, data?: unknown];

export function captureData(world: Internals, layouts: readonly Layout[]): CapturedData {
  const everything = new QueryView(world, EVERYTHING);
  const values: [number, ListedField, unknown][] = [];
  for (const listed of listedFieldsOf(layouts))
    forEachValue(world, everything, listed, (id, value) => values.push([id, listed, value]));
  const objects = Array.from(world.listIds(EVERY_OBJECT), (id) => ({
    id,
    type: world.typeOf(id) as string,
    object: world.objectOf(id) as object,
  }));
  return { values, objects };
}

/** This runs the caller's `objects.save`. The first of the `values` is the table of what is shared. */
export function encodeStateData(
  call: string,
  captured: CapturedData,
  codec: ObjectCodec | undefined,
): { values: unknown[]; objects: unknown[] } {
  const firstIds = new Map<object, number>();
  for (const { id, object } of captured.objects) if (!firstIds.has(object)) firstIds.set(object, id);
  const path = DocumentPath.writing(call);
  const encoder = new DataEncoder(path, (object) => firstIds.get(object));

  const values = captured.values.map(([id, { field, componentIndex, fieldIndex }, value]): EncodedValue => {
    if (field?.kind !== 'data') return [id, componentIndex, fieldIndex, value];
    path.entity = id || undefined;
    path.enter(field.path);
    const encoded = encoder.encode(value, DATA_REMEDY);
    path.leave();
    return [id, componentIndex, fieldIndex, encoded];
  });
  const objects = captured.objects.map(({ id, type, object }): EncodedObject => {
    const firstId = firstIds.get(object) as number;
    if (firstId !== id) return [id, type, firstId];
    path.entity = id;
    const data = codec?.save ? codec.save(object, type) : object;
    return [id, type, 0, encoder.encodeObject(object, data, 'have objects.save turn it into plain data')];
  });
  return { values: [encoder.finish() ?? {}, ...values], objects };
}

function decodeObjects(objects: readonly unknown[], decoder: DataDecoder, path: DocumentPath, hasCodec: boolean) {
  const ownerIds = new Set<unknown>();
  return objects.map((encoded): ObjectData => {
    const [id, type, sameAs, json] = path.array(encoded);
    if (typeof type !== 'string') throw path.expected('a type string', type);
    if (sameAs !== 0 && !ownerIds.has(sameAs)) throw path.expected('the id of an earlier object', sameAs);
    const data = sameAs === 0 ? decoder.decode(json) : undefined;
    if (sameAs === 0 && !hasCodec && !isObject(data)) throw path.expected('an object', data);
    if (sameAs === 0) ownerIds.add(id);
    return { id: path.integer(id, 1, MAX_ID, 'id'), type, sameAs: sameAs as number, data };
  });
}

/** Checks all the JSON, and only then runs the caller's `objects.load`. */
export function decodeStateData(
  call: string,
  layouts: readonly Layout[],
  encodedValues: readonly unknown[],
  encodedObjects: readonly unknown[],
  codec: ObjectCodec | undefined,
): { values: DecodedValue[]; objects: RegisteredObject[] } {
  const path = DocumentPath.reading(call);
  const { links, values, sources } = readUntrusted(call, () => {
    const decoder = new DataDecoder(path, { shared: encodedValues[0], allowLinks: true });
    return {
      links: decoder.links,
      values: decodeFieldValues(layouts, encodedValues.slice(1), decoder, path),
      sources: decodeObjects(encodedObjects, decoder, path, codec !== undefined),
    };
  });
  const made = links.makeObjects(call, sources, codec?.load?.bind(codec));
  const objects = sources.map(({ id, type }) => {
    checkRegistrable(`${call}: objects.load`, type, made.get(id));
    return { id, type, object: made.get(id) as object };
  });
  return { values: values.map((each) => ({ ...each, value: links.resolve(each.value) })), objects };
}

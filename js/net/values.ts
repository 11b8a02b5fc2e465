// The values that travel as JSON: entities' data fields, and resources.
import { Reserved } from '../../wasm/abi.js';
import { copyData } from '../base/data.js';
import { DocumentPath } from '../base/document-path.js';
import { MAX_ID } from '../base/ids.js';
import { encodeData, encodeNumber, type Linker, linkResolver } from '../base/json-data.js';
import { type Internals, readField } from '../core/internal.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { readUntrusted } from './envelope.js';
import { allFieldsOf } from './protocol.js';
import type { View } from './view.js';

/**
 * One value in a message. The id is WORLD_ID for a resource. The indexes are among the listed components and among
 * `allFieldsOf` that one, and the value is as a save has it.
 */
type EncodedValue = [id: number, componentIndex: number, fieldIndex: number, value: unknown];

/** In place of a field's index: the value says whether the resource exists. */
const PRESENCE = -1;

/** A resource has all its fields here, but an entity's columns travel in sections. Attachments never travel. */
function travelsAsJson(id: number, { kind }: Field): boolean {
  return id === Reserved.WORLD_ID ? kind !== 'attachment' : kind === 'data';
}

/** Every such value that is there now, for the resources and the entities in view. */
export function encodeValues(
  call: string,
  world: Internals,
  layouts: readonly Layout[],
  view: View,
  linker?: Linker,
): EncodedValue[] {
  const values: EncodedValue[] = [];
  const path = DocumentPath.writing(call);

  function encodeField(field: Field, value: unknown): unknown {
    if (field.isNumber) return encodeNumber(value as number);
    if (field.kind === 'ref') return value !== null && view.has(value as number) ? value : null;
    path.enter(field.path);
    const encoded = encodeData(value, path, 'keep it in an attachment', linker);
    path.leave();
    return encoded;
  }

  for (const [componentIndex, layout] of layouts.entries()) {
    const fields = allFieldsOf(layout);
    const hasResource = world.fieldsOf(Reserved.WORLD_ID, layout) !== null;
    values.push([Reserved.WORLD_ID, componentIndex, PRESENCE, hasResource]);
    const entities = fields.some(({ kind }) => kind === 'data') ? view.idsWith(layout) : [];
    for (const id of [Reserved.WORLD_ID, ...entities]) {
      const reader = world.fieldsOf(id, layout);
      if (!reader) continue;
      path.entity = id === Reserved.WORLD_ID ? undefined : id;
      for (const [fieldIndex, field] of fields.entries()) {
        if (!travelsAsJson(id, field)) continue;
        values.push([id, componentIndex, fieldIndex, encodeField(field, reader.read(field))]);
      }
    }
  }
  return values;
}

export interface DecodedValue {
  /** The sender's id, or WORLD_ID. */
  readonly id: number;
  readonly layout: Layout;
  /** Undefined where the value says whether the resource exists. */
  readonly field: Field | undefined;
  readonly value: unknown;
}

export function decodeValues(call: string, layouts: readonly Layout[], values: readonly unknown[]): DecodedValue[] {
  const path = DocumentPath.reading(call);
  const fieldsByComponent = layouts.map(allFieldsOf);

  function decode([id, componentIndex, fieldIndex, value]: readonly unknown[]): DecodedValue {
    const component = path.integer(componentIndex, 0, layouts.length - 1, 'component');
    const layout = layouts[component];
    if (fieldIndex === PRESENCE) {
      return { id: path.integer(id, Reserved.WORLD_ID, Reserved.WORLD_ID, 'id'), layout, field: undefined, value };
    }
    const fields = fieldsByComponent[component];
    const field = fields[path.integer(fieldIndex, 0, fields.length - 1, 'field')];
    if (field.kind === 'attachment') throw path.error(`${field.path} is an attachment, which is never sent`);
    return { id: path.integer(id, 0, MAX_ID, 'id'), layout, field, value: readField(field, value, path) };
  }

  return readUntrusted(call, () => values.map((value) => decode(path.array(value))));
}

/** How what a message refers to is found in this world. */
export interface Lookup {
  /** This world's id for one of the sender's, or 0 if there is no such entity. */
  localId(remoteId: number): number;
  /** For the data that links to registered objects. */
  objectOf?(id: number): object | undefined;
}

function setResourceExists(call: string, world: Internals, layout: Layout, exists: boolean): void {
  if (!exists) world.removeWithoutHooks(Reserved.WORLD_ID, layout);
  else if (!world.fieldsOf(Reserved.WORLD_ID, layout)) world.addWithoutHooks(call, [Reserved.WORLD_ID], layout);
}

/** A value for an entity or a component that is not here is passed over. */
export function writeValues(call: string, world: Internals, values: readonly DecodedValue[], lookup: Lookup): void {
  if (values.length === 0) return;
  const copier = linkResolver((id) => lookup.objectOf?.(id));

  function localValue({ kind }: Field, value: unknown): unknown {
    if (kind === 'ref') return lookup.localId(value as number);
    return kind === 'bool' ? Boolean(value) : copyData(value, undefined, copier);
  }

  for (const { id, layout, field, value } of values) {
    if (!field) {
      setResourceExists(call, world, layout, Boolean(value));
    } else if (id === Reserved.WORLD_ID) {
      world.writeField(id, layout, field, localValue(field, value));
    } else {
      const localId = lookup.localId(id);
      if (localId !== 0) world.writeField(localId, layout, field, localValue(field, value));
    }
  }
}

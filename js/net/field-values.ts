// The values that travel as JSON: entities' data fields, and resources.
import { Reserved } from '../../wasm/abi.js';
import type { DataDecoder } from '../base/data-decoder.js';
import type { DocumentPath } from '../base/document-path.js';
import { MAX_ID } from '../base/ids.js';
import { encodeNumber } from '../base/json-data.js';
import { type Internals, readField } from '../core/internal.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { allFieldsOf } from './protocol.js';
import type { View } from './view.js';

/**
 * One value in a message. The id is WORLD_ID for a resource. The indexes are among the listed components and among
 * `allFieldsOf` that one, and the value is as a save has it.
 */
export type EncodedValue = [id: number, componentIndex: number, fieldIndex: number, value: unknown];

/** In place of a field's index: the value says whether the resource exists. */
const PRESENCE = -1;

/** One field of a listed component. Without a `field`, whether the component exists as a resource. */
export interface ListedField {
  readonly layout: Layout;
  readonly field: Field | undefined;
  readonly componentIndex: number;
  readonly fieldIndex: number;
}

export const DATA_REMEDY = 'keep it in an attachment, which is never sent';

/** Attachments never travel. */
export function listedFieldsOf(layouts: readonly Layout[]): ListedField[] {
  return layouts.flatMap((layout, componentIndex) => {
    const fields = allFieldsOf(layout).map((field, fieldIndex) => ({ layout, field, componentIndex, fieldIndex }));
    const presence = { layout, field: undefined, componentIndex, fieldIndex: PRESENCE };
    return [presence, ...fields.filter(({ field }) => field.kind !== 'attachment')];
  });
}

/**
 * Calls back with each value that a listed field has now, in id order. A data field gives the live value, and any other
 * gives JSON. A resource has all its fields here, but an entity's columns travel in sections.
 */
export function forEachValue(
  world: Internals,
  view: View,
  { layout, field }: ListedField,
  visit: (id: number, value: unknown) => void,
): void {
  const resource = world.fieldsOf(Reserved.WORLD_ID, layout);
  if (!field) {
    visit(Reserved.WORLD_ID, resource !== null);
    return;
  }
  if (resource) {
    const value = resource.read(field);
    const isOutOfView = field.kind === 'ref' && value !== null && !view.has(value as number);
    visit(Reserved.WORLD_ID, field.isNumber ? encodeNumber(value as number) : isOutOfView ? null : value);
  }
  if (field.kind !== 'data') return;
  for (const id of view.idsWith(layout)) visit(id, world.jsValuesOf(id, layout)[field.index]);
}

export interface DecodedValue {
  /** The sender's id, or WORLD_ID. */
  readonly id: number;
  readonly layout: Layout;
  /** Undefined where the value says whether the resource exists. */
  readonly field: Field | undefined;
  readonly value: unknown;
}

/** Call it within `readUntrusted`. */
export function decodeFieldValues(
  layouts: readonly Layout[],
  values: readonly unknown[],
  decoder: DataDecoder,
  path: DocumentPath,
): DecodedValue[] {
  const fieldsByComponent = layouts.map(allFieldsOf);

  function decodeField(field: Field, json: unknown): unknown {
    if (field.kind === 'attachment') throw path.error(`${field.path} is an attachment, which is never sent`);
    return field.kind === 'data' ? field.stored(decoder.decode(json)) : readField(field, json, path);
  }

  return values.map((encoded) => {
    const [id, componentIndex, fieldIndex, value] = path.array(encoded);
    const component = path.integer(componentIndex, 0, layouts.length - 1, 'component');
    const layout = layouts[component];
    if (fieldIndex === PRESENCE) {
      return { id: path.integer(id, Reserved.WORLD_ID, Reserved.WORLD_ID, 'id'), layout, field: undefined, value };
    }
    const fields = fieldsByComponent[component];
    const field = fields[path.integer(fieldIndex, 0, fields.length - 1, 'field')];
    return { id: path.integer(id, 0, MAX_ID, 'id'), layout, field, value: decodeField(field, value) };
  });
}

/** How what a message refers to is found in this world. */
export interface Lookup {
  /** This world's id for one of the sender's, or 0 if there is no such entity. */
  localId(remoteId: number): number;
}

function setResourceExists(call: string, world: Internals, layout: Layout, exists: boolean): void {
  if (!exists) world.removeWithoutHooks(Reserved.WORLD_ID, layout);
  else if (!world.hasResource(layout)) world.addWithoutHooks(call, [Reserved.WORLD_ID], layout);
}

/** A value for an entity or a component that is not here is passed over. */
export function writeValues(call: string, world: Internals, values: readonly DecodedValue[], lookup: Lookup): void {
  function localValue({ kind }: Field, value: unknown): unknown {
    if (kind === 'ref') return lookup.localId(value as number);
    return kind === 'bool' ? Boolean(value) : value;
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

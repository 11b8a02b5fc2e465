// The values that travel as JSON: entities' data fields, and resources. Each is a list of an id, the places of a
// component and of a field, and a value as a save has it. A resource has id 0, and its field -1 says whether it is there.
import { Reserved } from '../../wasm/abi.js';
import { copyData } from '../base/data.js';
import { DocumentPath } from '../base/document-path.js';
import { MAX_ID } from '../base/ids.js';
import { encodeData, encodeNumber, type Linker, linkResolver } from '../base/json-data.js';
import { readField } from '../core/save/read-parts.js';
import { setResource } from '../core/store/add.js';
import { withCursor } from '../core/store/cursor.js';
import { PendingWrite } from '../core/store/pending-write.js';
import { removeWithoutHooks } from '../core/store/remove.js';
import { listIds, matches } from '../core/store/select.js';
import type { Store } from '../core/store/store.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { anyOf, type Filter } from '../schema/terms.js';
import { distrusting } from './envelope.js';
import { fieldsOf } from './protocol.js';
import type { SectionCodec } from './sections.js';

const PRESENCE = -1;

/** Every such value that is there now, for the entities that match and, if there is a view, are in that. */
export function encodeValues(
  store: Store,
  call: string,
  layouts: readonly Layout[],
  filter: Filter,
  view: ReadonlySet<number> | undefined,
  linker?: Linker,
): unknown[][] {
  const values: unknown[][] = [];
  const path = DocumentPath.writing(call);
  const isMember = (id: number): boolean => view?.has(id) !== false && matches(store, filter, id);
  const encode = (field: Field, value: unknown): unknown => {
    if (field.isNumber) return encodeNumber(value as number);
    if (field.kind === 'ref') return value && isMember(value as number) ? value : null;
    path.enter(field.path);
    const encoded = encodeData(value, path, 'keep it in an attachment', linker);
    path.leave();
    return encoded;
  };
  for (const [component, layout] of layouts.entries()) {
    const fields = fieldsOf(layout);
    const add = (id: number): boolean | null =>
      withCursor(store, id, layout, (cursor) => {
        path.entity = id || undefined;
        for (const [i, field] of fields.entries()) {
          if (id ? field.kind === 'data' : field.kind !== 'attachment')
            values.push([id, component, i, encode(field, cursor.read(field))]);
        }
        return true;
      });
    values.push([Reserved.WORLD_ID, component, PRESENCE, withCursor(store, Reserved.WORLD_ID, layout, Boolean)]);
    add(Reserved.WORLD_ID);
    if (!fields.some(({ kind }) => kind === 'data')) continue;
    const conditions = [...filter.conditions, anyOf(layout.schema)];
    for (const id of view ?? listIds(store, { bare: [], conditions }))
      if (store.has(id, layout) && isMember(id)) add(id);
  }
  return values;
}

export type Decoded = [id: number, layout: Layout, field: Field | undefined, value: unknown];

export function decodeValues(call: string, layouts: readonly Layout[], values: unknown[][]): Decoded[] {
  const path = DocumentPath.reading(call);
  const fields = layouts.map(fieldsOf);
  return distrusting(call, () =>
    values.map(([id, component, i, value]): Decoded => {
      const at = path.integer(component, 0, layouts.length - 1, 'component');
      const field: Field | undefined = fields[at][path.integer(i, PRESENCE, fields[at].length - 1, 'field')];
      if (field?.kind === 'attachment') throw path.error('an attachment');
      return [
        path.integer(id, 0, field ? MAX_ID : 0, 'id'),
        layouts[at],
        field,
        field ? readField(field, value, path) : value,
      ];
    }),
  );
}

/** `objects` are by id, for the data that links to them. */
export function writeValues(
  sectionCodec: SectionCodec,
  values: readonly Decoded[],
  objects?: ReadonlyMap<number, object>,
): void {
  const { store, call } = sectionCodec;
  const copier = linkResolver((id) => objects?.get(id));
  const localOf = (id: unknown): number => sectionCodec.localize(Uint32Array.of(id as number))[0];
  for (const [id, layout, field, value] of values) {
    const local = id && localOf(id);
    if (id && !local) continue;
    if (field) {
      const written =
        field.kind === 'ref' ? localOf(value) : field.kind === 'bool' ? !!value : copyData(value, undefined, copier);
      withCursor(store, local, layout, (cursor) => cursor.write(field, written));
    } else if (!value) {
      removeWithoutHooks(store, local, layout);
    } else if (!withCursor(store, local, layout, Boolean)) {
      setResource(store, call, new PendingWrite(store, call, [layout.schema]).runFactories(1));
    }
  }
}

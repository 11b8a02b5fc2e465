// A whole world, exactly. It is a full message about every entity, with the row layout, the id counter and the objects.
import { Reserved } from '../../wasm/abi.js';
import { isContainer } from '../base/data.js';
import { DocumentPath } from '../base/document-path.js';
import { checkOptions } from '../base/errors.js';
import { MAX_ID } from '../base/ids.js';
import { decodeData, encodeData } from '../base/json-data.js';
import { checkWritable } from '../core/save/build.js';
import { checkCodec, type ObjectCodec } from '../core/save/format.js';
import { withCursor } from '../core/store/cursor.js';
import { objectIdFinder } from '../core/store/object-ids.js';
import { typeOf } from '../core/store/objects.js';
import { checkResettable, replaceState, StateCopy } from '../core/store/reset.js';
import { listIds, select } from '../core/store/select.js';
import type { Store } from '../core/store/store.js';
import { checkRestorable, copies, type Snapshot } from '../core/world/snapshot.js';
import { storeOf, type World } from '../core/world/world.js';
import { EVERY_OBJECT, EVERYTHING, having } from '../schema/terms.js';
import type { ComponentSchema } from '../schema/types.js';
import { checkComponents, distrusting, introduction, refusal, seal, unseal } from './envelope.js';
import { baselineFor, layoutsIn, OPENING, sectionTypesOf } from './protocol.js';
import { writeSections } from './receive.js';
import { NO_SECTION, SectionCodec } from './sections.js';
import { decodeValues, encodeValues, writeValues } from './values.js';

/** The options of {@link exportState}. */
export interface ExportOptions {
  /** Turns registered objects into plain data. */
  objects?: ObjectCodec;
}

/** The options of {@link importState}. */
export interface ImportOptions {
  /** The components that the state may have, besides those that the world has registered. */
  components?: Iterable<ComponentSchema>;
  /** Makes registered objects from their data. Without it, the data is the object. */
  objects?: ObjectCodec;
}

const EXPORT = 'exportState';
const IMPORT = 'importState';

/** Copies out the world as it is now. Returns the function that finishes the message, which runs the caller's code. */
function capture(store: Store): (codec: ObjectCodec | undefined) => Uint8Array<ArrayBuffer> {
  const layouts = layoutsIn(EXPORT, store, store.registry.schemas()).filter(
    (layout) =>
      !layout.local && (select(store, having(layout)) > 0 || withCursor(store, Reserved.WORLD_ID, layout, Boolean)),
  );
  const values = encodeValues(store, EXPORT, layouts, EVERYTHING, undefined, objectIdFinder(store));
  const registered = Array.from(
    listIds(store, EVERY_OBJECT),
    (id) => [id, typeOf(store, id)?.name as string, store.handles.objectOf(id)] as const,
  );
  const { lastId } = store;
  const columns = sectionTypesOf(layouts);
  const sectionCodec = new SectionCodec(store, EXPORT);
  const baseline = baselineFor(store, EXPORT, columns);
  const sections = sectionCodec.packRowLayout();
  try {
    const count = select(store, EVERYTHING);
    baseline.renew();
    sections.push(...sectionCodec.packChanges(columns, baseline, count, true, false));
  } finally {
    baseline.clear();
  }
  return (codec) => {
    const path = DocumentPath.writing(EXPORT);
    const firstIds = new Map<unknown, number>();
    // Each is an id, a type, and either the id of an entity with the same object, or 0 and the object's data.
    const objects = registered.map(([id, type, object]) => {
      if (firstIds.has(object)) return [id, type, firstIds.get(object)];
      firstIds.set(object, id);
      path.entity = id;
      return [
        id,
        type,
        0,
        encodeData(codec?.save ? codec.save(object, type) : object, path, 'have objects.save turn it into plain data'),
      ];
    });
    return seal(0, [values, ...introduction(layouts), lastId, objects], sections)[0];
  };
}

/** The world goes back to the snapshot for a moment, which is no reset: nothing can see it, and it keeps its tools. */
function captureSnapshot(copy: StateCopy): ReturnType<typeof capture> {
  checkRestorable(EXPORT, copy);
  const live = new StateCopy(copy.store);
  live.capture(EXPORT, false);
  try {
    copy.restore(false);
    return capture(copy.store);
  } finally {
    live.restore(false);
  }
}

/**
 * A world or a snapshot as bytes for {@link importState}, which gives a world with the same future. Local components
 * and attachments are left out. This is no format to store: both ends must run the same version of the package.
 * @throws `NOT_SERIALIZABLE` as `save` does, `OUT_OF_MEMORY`, or for a snapshot `WORLD_BUSY` under `chunks`.
 */
export function exportState(source: World | Snapshot, options: ExportOptions = {}): Uint8Array<ArrayBuffer> {
  checkOptions(EXPORT, options, ['objects']);
  checkCodec('save', options.objects);
  const copy = copies.get(source as Snapshot);
  return (copy ? captureSnapshot(copy) : capture(storeOf(EXPORT, source as World)))(options.objects);
}

/**
 * Replaces the world with what {@link exportState} gave. The same calls then give the same ids, loop order and checksums
 * as in the source. This is a reset, so of the hooks only `onReset` runs. An import that fails has changed nothing.
 * @throws `INVALID_MESSAGE`, `OUT_OF_MEMORY`, or `WORLD_BUSY` under `chunks`.
 */
export function importState(world: World, bytes: Uint8Array | ArrayBuffer, options: ImportOptions = {}): void {
  const store = storeOf(IMPORT, world);
  checkOptions(IMPORT, options, ['components', 'objects']);
  const { components = [], objects: codec } = options;
  checkCodec('load', codec);
  checkResettable(store, IMPORT);
  const known = layoutsIn(IMPORT, store, components, store.registry.schemas());
  const { preface, sections: packed } = unseal(IMPORT, bytes);
  const [encoded, , componentHashes, lastId, saved] = preface;
  if (lastId === undefined) throw refusal(IMPORT, "this is from a sender's encode(); pass it to a receiver's apply()");
  const path = DocumentPath.reading(IMPORT);
  const [names, registered] = distrusting(IMPORT, () => {
    path.integer(lastId, 0, MAX_ID, 'lastId');
    const owners = new Set<unknown>([0]);
    const registered = (saved as unknown[][]).map(([id, type, owner, json]) => {
      const data = owner ? {} : decodeData(json, path);
      if (typeof type !== 'string' || !owners.has(owner) || !(codec || isContainer(data)))
        throw path.error('an object');
      owners.add(id);
      return [id as number, type, owner as number, data] as const;
    });
    return [new Map(componentHashes), registered] as const;
  });
  const layouts = known.filter(({ name }) => names.has(name));
  checkComponents(IMPORT, componentHashes, layouts);
  const columns = sectionTypesOf(layouts);
  const sectionCodec = new SectionCodec(store, IMPORT);
  const values = decodeValues(IMPORT, layouts, encoded);
  const sections = sectionCodec.unpack(columns, packed);

  const objects = new Map<number, object>();
  for (const [id, type, owner, data] of registered) {
    const object = objects.get(owner) ?? (codec?.load ? codec.load(data, type) : data);
    checkWritable(`${IMPORT}: objects.load`, type, object);
    objects.set(id, object as object);
  }
  replaceState(store, IMPORT, () => {
    sectionCodec.readRowLayout(sections[OPENING] ?? NO_SECTION, lastId);
    for (const [id, type] of registered) sectionCodec.giveObject(id, type, objects.get(id) as object);
    writeSections(sectionCodec, columns, sections);
    writeValues(sectionCodec, values, objects);
  });
}

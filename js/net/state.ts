// A state is a whole world, exactly: a full message about every entity, with the row layout, the id counter and the
// registered objects.
import { ImportResult, Reserved } from '../../wasm/abi.js';
import { checkOptions, isIntegerIn } from '../base/errors.js';
import { MAX_ID } from '../base/ids.js';
import {
  checkCodec,
  type Internals,
  internalsOf,
  isSnapshot,
  type ObjectCodec,
  readSnapshot,
  type Snapshot,
  type World,
} from '../core/internal.js';
import type { Layout } from '../schema/layout.js';
import { EVERYTHING, having } from '../schema/terms.js';
import type { ComponentSchema } from '../schema/types.js';
import { type ComponentHash, invalidMessage, malformed, readUntrusted, seal, unseal } from './envelope.js';
import { Gatherer } from './gather.js';
import { secretFactor } from './id-map.js';
import { decodeObjects, encodeObjects, listObjects, makeObjects, type RegisteredObject } from './objects.js';
import { componentList, listedLayouts, OPENING, Protocol } from './protocol.js';
import { Scatterer } from './scatter.js';
import { EMPTY_SECTION, type Section, SectionCodec } from './sections.js';
import { decodeValues, encodeValues, writeValues } from './values.js';
import { QueryView } from './view.js';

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

/** All of a world that a state has. Only the objects are still to be encoded, since that runs the caller's code. */
interface Captured {
  readonly components: ComponentHash[];
  readonly values: unknown[];
  readonly sections: Uint8Array[];
  readonly lastId: number;
  readonly objects: RegisteredObject[];
}

function isInUse(world: Internals, layout: Layout): boolean {
  return world.count(having(layout)) > 0 || world.fieldsOf(Reserved.WORLD_ID, layout) !== null;
}

function packRowLayout(codec: SectionCodec): Uint8Array {
  const address = codec.calls.writeRowLayout(codec.world.storeAddress);
  return codec.withSection(address, (section) => codec.pack(section, OPENING, 0));
}

function capture(world: Internals): Captured {
  const registered = listedLayouts(EXPORT, world, world.registry.schemas());
  const protocol = new Protocol(registered.filter((layout) => !layout.local && isInUse(world, layout)));
  const everything = new QueryView(world, EVERYTHING);
  const values = encodeValues(EXPORT, world, protocol.layouts, everything, world.objectIdFinder());
  const codec = new SectionCodec(world, EXPORT);
  const gatherer = new Gatherer(codec, protocol);
  try {
    everything.withSelection((selection) => gatherer.baseline.renew(selection));
    // An import starts from an empty world, so what differs from an empty baseline is all that it needs.
    const sections = [packRowLayout(codec), ...gatherer.gather('changes')];
    return {
      components: protocol.componentHashes(),
      values,
      sections,
      lastId: world.lastId,
      objects: listObjects(world),
    };
  } finally {
    gatherer.baseline.clear();
  }
}

/**
 * A world or a snapshot as bytes for {@link importState}, which gives a world with the same future. Local components
 * and attachments are left out. This is no format to store: both ends must run the same version of the package.
 * @throws `NOT_SERIALIZABLE` as `save` does, or `OUT_OF_MEMORY`.
 */
export function exportState(source: World | Snapshot, options: ExportOptions = {}): Uint8Array<ArrayBuffer> {
  checkOptions(EXPORT, options, ['objects']);
  checkCodec('save', options.objects);
  const captured = isSnapshot(source) ? readSnapshot(EXPORT, source, capture) : capture(internalsOf(EXPORT, source));
  const { components, values, sections, lastId } = captured;
  const objects = encodeObjects(EXPORT, captured.objects, options.objects);
  return seal(0, { values, components, state: { lastId, objects } }, sections).bytes;
}

/** The protocol that a state was written in. Throws unless all its components are among those that are known. */
function protocolOfState(components: readonly ComponentHash[], known: readonly Layout[]): Protocol {
  const byName = readUntrusted(IMPORT, () => new Map(components));
  const protocol = new Protocol(known.filter(({ name }) => byName.has(name)));
  protocol.checkComponents(IMPORT, components);
  return protocol;
}

/** Gives an empty world its entities, with nothing on them. */
function readRowLayout(codec: SectionCodec, section: Section, lastId: number): void {
  const { world, calls } = codec;
  const factor = secretFactor();
  const result = codec.withCopy(section, ({ address }) =>
    calls.readRowLayout(address, world.storeAddress, lastId, factor),
  );
  if (result === ImportResult.MALFORMED) throw malformed(IMPORT);
  if (result === ImportResult.OUT_OF_MEMORY) throw world.outOfMemory(IMPORT);
}

/**
 * Replaces the world with what {@link exportState} gave. The same calls then give the same ids, loop order and checksums
 * as in the source. This is a reset, so of the hooks only `onReset` runs. An import that fails has changed nothing.
 * @throws `INVALID_MESSAGE`, `OUT_OF_MEMORY`, or `WORLD_BUSY` under `chunks`.
 */
export function importState(world: World, bytes: Uint8Array | ArrayBuffer, options: ImportOptions = {}): void {
  const target = internalsOf(IMPORT, world);
  checkOptions(IMPORT, options, ['components', 'objects']);
  const { components: listed = [], objects: objectCodec } = options;
  checkCodec('load', objectCodec);
  target.checkResettable(IMPORT);
  const known = listedLayouts(IMPORT, target, [...target.registry.schemas(), ...componentList(IMPORT, listed)]);

  const envelope = unseal(IMPORT, bytes);
  const { components, state } = envelope.preface;
  if (!components || !state) {
    throw invalidMessage(IMPORT, "these bytes are from a sender's encode(); pass them to a receiver's apply()");
  }
  if (!isIntegerIn(state.lastId, 0, MAX_ID)) throw malformed(IMPORT);
  const decodedObjects = decodeObjects(IMPORT, state.objects, objectCodec);
  const protocol = protocolOfState(components, known);
  const codec = new SectionCodec(target, IMPORT);
  const values = decodeValues(IMPORT, protocol.layouts, envelope.preface.values);
  const sections = codec.unpack(protocol, envelope.sections);
  const objects = makeObjects(IMPORT, decodedObjects, objectCodec);

  target.replaceState(IMPORT, () => {
    readRowLayout(codec, sections[OPENING] ?? EMPTY_SECTION, state.lastId);
    for (const { id, type } of decodedObjects) {
      if (!target.isAlive(id) || target.typeOf(id) !== undefined) throw malformed(IMPORT);
      target.giveObject(IMPORT, id, type, objects.get(id) as object);
    }
    new Scatterer(codec, protocol).scatter(sections);
    writeValues(IMPORT, target, values, {
      localId: (id) => (target.isAlive(id) ? id : 0),
      objectOf: (id) => objects.get(id),
    });
  });
}

// A state is a whole world, exactly: a full message about every entity, with the storage order, the id counter and
// the registered objects.
import { Reserved } from '../../wasm/abi.js';
import { checkArguments } from '../base/arguments.js';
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
import { type DecodedValue, writeValues } from './field-values.js';
import { Gatherer } from './gather.js';
import { secretFactor } from './id-map.js';
import { componentList, listedLayouts, OPENING, Protocol } from './protocol.js';
import { Scatterer } from './scatter.js';
import { EMPTY_SECTION, type Section, SectionCodec } from './sections.js';
import { type CapturedData, captureData, decodeStateData, encodeStateData } from './state-data.js';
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

/** All of a world that a state has. Only the data is still to be encoded, since that runs the caller's code. */
interface Captured {
  readonly components: ComponentHash[];
  readonly sections: Uint8Array[];
  readonly lastId: number;
  readonly data: CapturedData;
}

function isInUse(world: Internals, layout: Layout): boolean {
  return world.count(having(layout)) > 0 || world.hasResource(layout);
}

function packStorageOrder(codec: SectionCodec): Uint8Array {
  return codec.withIds(codec.world.storageOrder(EXPORT), (section) => codec.pack(section, OPENING, 0));
}

function capture(world: Internals): Captured {
  const registered = listedLayouts(EXPORT, world, world.registry.schemas());
  const protocol = new Protocol(registered.filter((layout) => !layout.local && isInUse(world, layout)));
  const everything = new QueryView(world, EVERYTHING);
  const codec = new SectionCodec(world, EXPORT);
  const gatherer = new Gatherer(codec, protocol);
  try {
    everything.withSelection((selection) => gatherer.baseline.renew(selection));
    // An import starts from an empty world, so what differs from an empty baseline is all that it needs.
    const sections = [packStorageOrder(codec), ...gatherer.gather('changes')];
    return {
      components: protocol.componentHashes(),
      sections,
      lastId: world.lastId,
      data: captureData(world, protocol.layouts),
    };
  } finally {
    gatherer.baseline.clear();
  }
}

/**
 * A world or a snapshot as bytes for {@link importState}, which gives a world with the same future. Local components
 * and attachments are left out. This is no format to store: both ends must run the same version of the package.
 *
 * It needs room for a copy of the world during the call. A snapshot is read in a second wasm memory, which later
 * exports reuse, so the live world is not touched, even under `chunks`. That memory counts as one more world towards
 * the engine's limit.
 * @throws `NOT_SERIALIZABLE` as `save` does, or `OUT_OF_MEMORY`.
 */
export function exportState(source: World | Snapshot, options: ExportOptions = {}): Uint8Array<ArrayBuffer> {
  checkArguments(EXPORT, arguments, 2, 'put every option in the second');
  checkOptions(EXPORT, options, ['objects']);
  checkCodec(EXPORT, options.objects, 'save');
  const captured = isSnapshot(source) ? readSnapshot(EXPORT, source, capture) : capture(internalsOf(EXPORT, source));
  const { components, sections, lastId } = captured;
  const { values, objects } = encodeStateData(EXPORT, captured.data, options.objects);
  return seal(0, { values, components, state: { lastId, objects } }, sections).bytes;
}

/** The protocol that a state was written in. Throws unless all its components are among those that are known. */
function protocolOfState(components: readonly ComponentHash[], known: readonly Layout[]): Protocol {
  const byName = readUntrusted(IMPORT, () => new Map(components));
  const protocol = new Protocol(known.filter(({ name }) => byName.has(name)));
  protocol.checkComponents(IMPORT, components);
  return protocol;
}

/**
 * Runs the factories of every component and resource that the state has, while the world is still whole. Returns the
 * function that adds those, once the entities exist.
 */
function prepareAdditions(
  world: Internals,
  { sectionTypes }: Protocol,
  sections: readonly (Section | undefined)[],
  values: readonly DecodedValue[],
): () => void {
  const additions: (() => void)[] = [];
  for (const [number, type] of sectionTypes.entries()) {
    const ids = sections[number]?.ids;
    // The scatterer adds the components that have only columns.
    if (!ids || type.kind !== 'gained' || type.layout.jsFields.length === 0) continue;
    const add = world.prepareAdd(IMPORT, ids, type.layout);
    additions.push(() => {
      if (!ids.every((id) => world.isAlive(id))) throw malformed(IMPORT);
      add();
    });
  }
  const resources = new Set(values.filter(({ field, value }) => !field && value).map(({ layout }) => layout));
  for (const layout of resources) additions.push(world.prepareAdd(IMPORT, [Reserved.WORLD_ID], layout));
  return () => {
    for (const add of additions) add();
  };
}

/**
 * Replaces the world with what {@link exportState} gave. The same calls then give the same ids, loop order and checksums
 * as in the source. This is a reset, so of the hooks only `onReset` runs. Local resources are kept. Factories and
 * `objects.load` run before the world changes, and an import that fails has changed nothing.
 * @throws `INVALID_MESSAGE`, `OUT_OF_MEMORY`, or `WORLD_BUSY` under `chunks`.
 */
export function importState(world: World, bytes: Uint8Array | ArrayBuffer, options: ImportOptions = {}): void {
  checkArguments(IMPORT, arguments, 3, 'put every option in the third');
  const target = internalsOf(IMPORT, world);
  checkOptions(IMPORT, options, ['components', 'objects']);
  const { components: listed = [], objects: objectCodec } = options;
  checkCodec(IMPORT, objectCodec, 'load');
  target.checkResettable(IMPORT);
  const known = listedLayouts(IMPORT, target, [...target.registry.schemas(), ...componentList(IMPORT, listed)]);

  const envelope = unseal(IMPORT, bytes);
  const { components, state } = envelope.preface;
  if (!components || !state) {
    throw invalidMessage(IMPORT, "these bytes are from a sender's encode(); pass them to a receiver's apply()");
  }
  if (!isIntegerIn(state.lastId, 0, MAX_ID)) throw malformed(IMPORT);
  const protocol = protocolOfState(components, known);
  const codec = new SectionCodec(target, IMPORT);
  const sections = codec.unpack(protocol, envelope.sections);
  const { values, objects } = decodeStateData(
    IMPORT,
    protocol.layouts,
    envelope.preface.values,
    state.objects,
    objectCodec,
  );
  const addPrepared = prepareAdditions(target, protocol, sections, values);

  target.replaceState(IMPORT, () => {
    const order = (sections[OPENING] ?? EMPTY_SECTION).ids;
    if (!target.spawnInStorageOrder(IMPORT, order, state.lastId, secretFactor())) throw malformed(IMPORT);
    for (const { id, type, object } of objects) {
      if (!target.isAlive(id) || target.typeOf(id) !== undefined) throw malformed(IMPORT);
      target.giveObject(IMPORT, id, type, object);
    }
    addPrepared();
    new Scatterer(codec, protocol).scatter(sections);
    const fieldValues = values.filter(({ field }) => field);
    writeValues(IMPORT, target, fieldValues, { localId: (id) => (target.isAlive(id) ? id : 0) });
  });
}

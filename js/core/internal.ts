// The core's inner interface: all that the package's other entries may use of it. They reach no Store, so the inside of
// the core can change without them.
import { ExchangeWord, Family, Reserved, Status } from '../../wasm/abi.js';
import type { PartValues } from '../schema/component.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import type { ComponentRegistry } from '../schema/registry.js';
import type { Filter } from '../schema/terms.js';
import { addDefaults, type BatchEnd, finishBatch, spawnEmpty } from './store/batch.js';
import { type PendingCommands, startCommands } from './store/command-run.js';
import { CommandTable, type CommandTemplate } from './store/command-table.js';
import { cursorOn, withCursor } from './store/cursor.js';
import { listFamily, parentOf } from './store/hierarchy.js';
import type { WriteListener } from './store/hooks.js';
import type { ObjectKeeper } from './store/keeper.js';
import { prepareAdd } from './store/load.js';
import { objectIdFinder } from './store/object-ids.js';
import { giveObject, typeOf } from './store/objects.js';
import { PendingWrite } from './store/pending-write.js';
import { removeWithoutHooks } from './store/remove.js';
import { checkResettable, replaceState } from './store/reset.js';
import { copyResourceFields, type FieldCopy } from './store/resource-fields.js';
import {
  countMatches,
  listIds,
  listInStorageOrder,
  listSelected,
  matches,
  select,
  selectedCount,
  stageTerms,
} from './store/selection.js';
import { readStateCopy } from './store/snapshot-reader.js';
import { spawnInStorageOrder, storageOrderOf } from './store/storage-order.js';
import type { Store } from './store/store.js';
import { valuesAt } from './views/fields.js';
import { ExternalBuffer, type OnReset } from './wasm/external.js';
import { isFallback, type ModuleCalls, type OptionalModule } from './wasm/optional.js';
import type { Crew } from './wasm/sharing.js';
import { LiveQuery } from './world/query.js';
import { readableCopyOf, type Snapshot } from './world/snapshot.js';
import { storeOf, type World } from './world/world.js';

export { withWorldsClosed } from './closed.js';
export { checkCodec, type ObjectCodec, type SaveDocument } from './save/format.js';
export { loadEntities } from './save/load.js';
export { readField } from './save/read-parts.js';
export { saveEntities } from './save/save.js';
export type { ComponentChange } from './store/batch.js';
export type { PendingCommands } from './store/command-run.js';
export type { CommandTable, CommandTemplate } from './store/command-table.js';
export type { KeptInstance, ObjectKeeper } from './store/keeper.js';
export { checkRegistrable } from './store/objects.js';
export type { FieldCopy } from './store/resource-fields.js';
export type { ExternalBuffer } from './wasm/external.js';
export { bytesOfBase64 } from './wasm/loader.js';
export { instantiateOver, OptionalModule } from './wasm/optional.js';
export { type Crew, supplyThreads, type Work } from './wasm/sharing.js';
export type { Query } from './world/query.js';
export { isSnapshot, type Snapshot } from './world/snapshot.js';
export { World } from './world/world.js';

/** A world's memory as arrays. They are replaced when it grows, so read them again after any call that allocates. */
export interface MemoryViews {
  readonly u8: Uint8Array;
  readonly u32: Uint32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
  /** Whether a caller's array is in this memory, as a column from `chunks` is. */
  isViewedBy(array: ArrayBufferView): boolean;
  /** A view of `count` words. */
  viewWords(address: number, count: number): Uint32Array;
  /** A copy of `count` words. */
  copyWords(address: number, count: number): Uint32Array;
}

/** The counters of src/core/counters.h. Compare them only for equality. */
export interface Counters {
  /** Differs once an existing entity may have lost a component, or begun or stopped matching a query. */
  readonly structureChanges: number;
  /** Differs then too, and after a spawn. */
  readonly matchChanges: number;
  /** Differs after a reset, which frees every external buffer. */
  readonly resets: number;
}

/** Reads the fields of one component of one entity. It is good until the world next changes. */
export interface FieldReader {
  read(field: Field): unknown;
}

/** One world, as the other entries see it. `call` names the public call for an error. WORLD_ID has the resources. */
export class Internals {
  readonly #store: Store;
  readonly memory: MemoryViews;
  readonly counters: Counters;
  readonly registry: ComponentRegistry;
  /** The address of C's Store, for the calls of an optional module. */
  readonly storeAddress: number;

  constructor(store: Store) {
    this.#store = store;
    this.memory = store.core;
    this.counters = store.core;
    this.registry = store.registry;
    this.storeAddress = store.core.storeAddress();
  }

  /** A world has at most one. */
  setWriteListener(listener: WriteListener | undefined): void {
    this.#store.hooks.afterWrite = listener;
  }

  // Optional modules and their memory

  /** The module's calls over this world's memory. */
  link<T extends ModuleCalls>(module: OptionalModule<T>): T {
    return module.callsFor(this.#store.core);
  }

  /** Undefined unless the world was made while threads were running. */
  get crew(): Crew | undefined {
    return this.#store.core.crew;
  }

  /** For after other threads have run, which may have grown the memory. */
  refreshViews(): void {
    this.#store.core.refreshViews();
  }

  /** The memory itself, for a module that is made at run time to import. Undefined on the fallback. */
  get wasmMemory(): object | undefined {
    return isFallback(this.#store.core) ? undefined : this.#store.core.memory;
  }

  /** Room that is not zeroed. Free it before any code of the user's runs. */
  takeScratch(call: string, bytes: number): number {
    return this.#store.core.takeScratch(call, bytes);
  }

  /** Frees an allocation of scratch, and every later one. */
  freeScratch(address: number): void {
    this.#store.core.freeScratch(address);
  }

  /** An empty buffer, whose memory is given back when nothing refers to it. */
  createBuffer(onReset: OnReset): ExternalBuffer {
    return new ExternalBuffer(this.#store.core.external, onReset);
  }

  /** The error for a call of an optional module that found no memory. */
  outOfMemory(call: string): Error {
    return this.#store.core.exhausted(call, Status.OUT_OF_MEMORY);
  }

  // Components

  /** The definition that the world uses for this one, which differs after `redefine`. Throws if it was replaced. */
  currentLayout(layout: Layout): Layout {
    return this.#store.getOrCreateRecord(layout).layout;
  }

  /** What C knows the component by. It may change at the component's first write. */
  numberOf(layout: Layout): number {
    return this.#store.numberOf(layout);
  }

  /** Until this differs, `numberOf` gives what it gave. */
  get definitionChanges(): number {
    return this.#store.definitionChanges;
  }

  // Queries

  /** The address of a Selection of the matching entities. It is in scratch, for the caller to free. */
  select(filter: Filter): number {
    return select(this.#store, filter);
  }

  /** The address of an empty subset (src/core/subset.h). It is in scratch, for the caller to free. */
  createSubset(call: string): number {
    const { core } = this.#store;
    return core.orOutOfMemory(call, core.createSubset());
  }

  /** Adds those of the `count` ids at an address that are alive. */
  includeInSubset(subset: number, ids: number, count: number): void {
    this.#store.core.includeInSubset(subset, ids, count);
  }

  selectedCount(selection: number): number {
    return selectedCount(this.#store.core, selection);
  }

  /** In id order. This uses up the selection. */
  listSelected(selection: number): Uint32Array {
    return listSelected(this.#store.core, selection);
  }

  /** The address of the filter as terms (src/core/query.h). It is good until the next query. */
  stageTerms(filter: Filter): number {
    return stageTerms(this.#store, filter).exchange.byteOffset + 4 * ExchangeWord.TERMS;
  }

  matches(filter: Filter, id: number): boolean {
    return matches(this.#store, filter, id);
  }

  count(filter: Filter): number {
    return countMatches(this.#store, filter);
  }

  /** In id order. */
  listIds(filter: Filter): Uint32Array {
    return listIds(this.#store, filter);
  }

  /** In the order of a loop. */
  listInStorageOrder(filter: Filter): Uint32Array {
    return listInStorageOrder(this.#store, filter, 'ids');
  }

  // Entities

  get lastId(): number {
    return this.#store.lastId;
  }

  isAlive(id: unknown): id is number {
    return this.#store.isAlive(id);
  }

  has(id: unknown, layout: Layout): boolean {
    return this.#store.has(id, layout);
  }

  /** Null if there is no such component. */
  fieldsOf(id: number, layout: Layout): FieldReader | null {
    const cursor = cursorOn(this.#store, id, layout);
    return cursor.found ? cursor : null;
  }

  hasResource(layout: Layout): boolean {
    return this.#store.core.locate(Reserved.WORLD_ID, this.#store.numberOf(layout)) !== 0;
  }

  /** Copies what a resource's columns hold, or their defaults if there is no such resource. */
  copyResourceFields(layout: Layout, copies: readonly FieldCopy[], out: Float64Array): void {
    copyResourceFields(this.#store, layout, copies, out);
  }

  /** As `world.read`. */
  read(id: number, layout: Layout): object | null {
    return withCursor(this.#store, id, layout, valuesAt);
  }

  /** The live list of a component's data and attachments, by `field.index`. The entity must have some. */
  jsValuesOf(id: number, layout: Layout): unknown[] {
    return this.#store.handles.valuesOf(id, layout);
  }

  parentOf(id: unknown): number | null {
    return parentOf(this.#store, id);
  }

  childrenOf(id: number, most = Infinity): Uint32Array {
    return listFamily(this.#store, id, Family.CHILDREN, most);
  }

  // Registered objects

  get objectCount(): number {
    return this.#store.objectCount;
  }

  objectOf(id: unknown): object | null {
    return this.#store.handles.objectOf(id);
  }

  /** The entity's type string, if it holds an object. */
  typeOf(id: number): string | undefined {
    return typeOf(this.#store, id)?.name;
  }

  /** The type string that C knows by this number. */
  typeName(number: number): string | undefined {
    return this.#store.types.byNumber.get(number)?.name;
  }

  /** Returns the function that gives the id of the entity that holds an object. It is good until the next change. */
  objectIdFinder(): (object: object) => number | undefined {
    return objectIdFinder(this.#store);
  }

  get keeper(): ObjectKeeper | undefined {
    return this.#store.handles.keeper;
  }

  set keeper(keeper: ObjectKeeper) {
    this.#store.handles.keeper = keeper;
  }

  // Changes in a batch, whose hooks wait for its end (store/batch.ts)

  get hookIsRunning(): boolean {
    return this.#store.hooks.depth > 0;
  }

  /** Spawns entities with no components. If `keep` then finds no memory, it returns false and they are taken back. */
  spawnEmpty(call: string, count: number, keep: () => boolean): void {
    spawnEmpty(this.#store, call, count, keep);
  }

  /**
   * Adds a component with its defaults to live entities, or to WORLD_ID alone. This runs the user's factories, and may
   * move the entities.
   */
  addWithoutHooks(call: string, ids: Uint32Array | readonly number[], layout: Layout): void {
    addDefaults(this.#store, call, ids, layout);
  }

  removeWithoutHooks(id: number, layout: Layout): void {
    removeWithoutHooks(this.#store, id, layout);
  }

  /** Does nothing if there is no such component. */
  writeField(id: number, layout: Layout, field: Field, value: unknown): void {
    withCursor(this.#store, id, layout, (cursor) => cursor.write(field, value));
  }

  finishBatch(end: BatchEnd): void {
    finishBatch(this.#store, end);
  }

  // Commands (src/core/commands.h)

  /** The parts as `spawn` would take them: one for each component, of its current definition. It registers nothing. */
  mergeParts(call: string, parts: readonly PartValues[]): readonly PartValues[] {
    return new PendingWrite(this.#store, call, parts).parts;
  }

  /** The templates are by number. It registers nothing. */
  createCommandTable(templates: ReadonlyMap<number, CommandTemplate>): CommandTable {
    return new CommandTable(this.#store, templates);
  }

  /**
   * Carries out a list of commands in scratch, as far as it can with none of the user's code. The caller must then free
   * its scratch, and `finish` any that are left.
   */
  startCommands(table: CommandTable, address: number, bytes: number): PendingCommands | undefined {
    return startCommands(this.#store, table, address, address + bytes);
  }

  // Replacing the whole state

  /** Throws where the world cannot be reset. */
  checkResettable(call: string): void {
    checkResettable(this.#store, call);
  }

  /** A reset to the state that `build` makes in an empty world. If that throws, the world is as it was. */
  replaceState(call: string, build: () => void): void {
    replaceState(this.#store, call, build);
  }

  /** The words of src/core/storage_order.h. */
  storageOrder(call: string): Uint32Array {
    return storageOrderOf(this.#store, call);
  }

  /** For the start of `replaceState`: spawns the entities that the words list. False if those are malformed. */
  spawnInStorageOrder(call: string, words: Uint32Array, lastId: number, hashFactor: number): boolean {
    this.#store.core.setHashFactor(hashFactor);
    return spawnInStorageOrder(this.#store, call, words, lastId);
  }

  /** Runs a component's factories now, and returns the function that adds it with none of the user's code. */
  prepareAdd(call: string, ids: ArrayLike<number>, layout: Layout): () => void {
    return prepareAdd(this.#store, call, ids, layout);
  }

  /** For within `replaceState`: gives an object to a live entity that has none. */
  giveObject(call: string, id: number, type: string, object: object): void {
    giveObject(this.#store, call, id, type, object);
  }
}

const byStore = new WeakMap<Store, Internals>();

function internalsFor(store: Store): Internals {
  const internals = byStore.get(store) ?? new Internals(store);
  byStore.set(store, internals);
  return internals;
}

/** Throws unless it is a World. One world always gives the same object. */
export const internalsOf = (call: string, world: World): Internals => internalsFor(storeOf(call, world));

/**
 * Calls back with a snapshot's state as a world, which is only for reading and is good until the callback returns. The
 * snapshot's own world is not touched. Throws for a snapshot from before a `redefine`.
 */
export function readSnapshot<T>(call: string, snapshot: Snapshot, read: (world: Internals) => T): T {
  return readStateCopy(call, readableCopyOf(call, snapshot), (store) => read(new Internals(store)));
}

/** Throws unless it is a query. */
export function openQuery(call: string, query: unknown): { world: Internals; filter: Filter } {
  const { store, filter } = LiveQuery.insideOf(call, query);
  return { world: internalsFor(store), filter };
}

// How a sender's ids lead to this world's. src/net/id_map.h has the map itself.
import type { Internals } from '../core/internal.js';
import type { SectionCodec } from './sections.js';

/** An odd number that a peer cannot guess. Math.random will not do, since a game may have seeded it. */
export const secretFactor = (): number => crypto.getRandomValues(new Int32Array(1))[0] | 1;

let lastKey = 0;

/** Each world has a registry of its own, since one for all would keep the worlds alive. */
const droppedMaps = new WeakMap<Internals, FinalizationRegistry<number>>();

function droppedMapsOf({ world, calls }: SectionCodec): FinalizationRegistry<number> {
  const registry = droppedMaps.get(world) ?? new FinalizationRegistry((key) => calls.freeMap(world.storeAddress, key));
  droppedMaps.set(world, registry);
  return registry;
}

/** A receiver's map. It is part of the world's state, so a reset replaces what it says. */
export class IdMap {
  private readonly key = ++lastKey;
  private readonly factor = secretFactor();

  constructor(private readonly codec: SectionCodec) {
    droppedMapsOf(codec).register(this, this.key);
  }

  /** The mirrored entities in id order, among which may be dead ones. It needs no memory of the world's. */
  all(): Uint32Array {
    const { world, calls } = this.codec;
    return world.memory.copyWords(
      calls.mapIds(world.storeAddress, this.key),
      calls.mapLength(world.storeAddress, this.key),
    );
  }

  /** Forgets the entities, and gives back the memory. */
  clear(): void {
    this.codec.calls.freeMap(this.codec.world.storeAddress, this.key);
  }

  /** 0 if there is no such entity here. */
  localId(remoteId: number): number {
    return this.codec.calls.localId(this.codec.world.storeAddress, this.key, remoteId);
  }

  /** 0 unless the entity is alive and mirrored. */
  remoteId(localId: number): number {
    return this.codec.calls.remoteId(this.codec.world.storeAddress, this.key, localId);
  }

  /** Replaces each id of a list in wasm memory with its `localId`. */
  localizeAt(address: number, count: number): void {
    this.codec.calls.localizeIds(this.codec.world.storeAddress, this.key, address, count);
  }

  /** The `localId` of each. */
  localIds(remoteIds: Uint32Array): Uint32Array {
    if (remoteIds.length === 0) return remoteIds;
    return this.codec.withIds(remoteIds, (list) => {
      this.localizeAt(list.idsAddress, list.count);
      return list.copyIds();
    });
  }

  /** Spawns an entity with no components for each of the ids that has none. If it throws, nothing has changed. */
  spawnMissing(remoteIds: Uint32Array): void {
    const { world, calls, call } = this.codec;
    this.codec.withIds(remoteIds, ({ idsAddress, count }) => {
      const missing = calls.keepMissing(world.storeAddress, this.key, idsAddress, count);
      if (missing === 0) return;
      world.spawnEmpty(call, missing, () =>
        calls.addNewest(world.storeAddress, this.key, this.factor, idsAddress, missing),
      );
    });
  }

  /** The mirrored entities that none of the ids leads to, in id order. */
  others(remoteIds: Uint32Array): Uint32Array {
    const { codec } = this;
    return codec.withIds(remoteIds, ({ idsAddress, count }) => {
      const others = codec.calls.listOthers(codec.world.storeAddress, this.key, idsAddress, count);
      return codec.withSection(others, (list) => list.copyIds());
    });
  }
}

// Keeps all the scenes and managers of one world in step with it.
import { type Internals, internalsOf, type KeptInstance, type ObjectKeeper, type World } from '../core/internal.js';
import { Disabled, layoutOf } from '../schema/component.js';
import { having } from '../schema/terms.js';
import { type ClassEntity, type EntityStore, isClassEntity, stateOf } from './class-entity.js';

/** One store's part of a snapshot. */
export interface StoreCopy {
  readonly entities: readonly ClassEntity[];
  /** The store must be empty, and the entities in none. */
  restore(): void;
}

/** What the keeper asks of a store. None of these changes the world. */
export interface KeptStore extends EntityStore {
  readonly world: World;
  /** Lets go of an entity. */
  release(entity: ClassEntity): void;
  releaseAll(): void;
  /** Keeps only the entities that the world has, under the ids that it has them by. */
  keepRegistered(idOfObject: (object: object) => number | undefined): void;
  capture(): StoreCopy;
  instancesOf(entity: ClassEntity): KeptInstance[];
}

const storeOf = (entity: ClassEntity): KeptStore | undefined => stateOf(entity).store as KeptStore | undefined;

export class Keeper implements ObjectKeeper<StoreCopy[]> {
  /** Only those that have entities, so that the world does not hold on to one that is empty. */
  readonly stores = new Set<KeptStore>();
  readonly #world: World;
  readonly #internals: Internals;
  #hasDisabled = false;
  /** What the world's counter was when `#hasDisabled` was found. */
  #hasDisabledAt: number | undefined;

  /** Throws unless it is a World. */
  static of(call: string, world: World): Keeper {
    const internals = internalsOf(call, world);
    internals.keeper ??= new Keeper(world, internals);
    return internals.keeper as Keeper;
  }

  private constructor(world: World, internals: Internals) {
    this.#world = world;
    this.#internals = internals;
  }

  /** Whether any entity of the world is disabled. */
  get hasDisabled(): boolean {
    const { matchChanges } = this.#internals.counters;
    if (this.#hasDisabledAt !== matchChanges) {
      this.#hasDisabled = this.#internals.count(having(layoutOf('with', Disabled))) > 0;
      this.#hasDisabledAt = matchChanges;
    }
    return this.#hasDisabled;
  }

  keeps(object: object): object is ClassEntity {
    return isClassEntity(object) && storeOf(object)?.world === this.#world;
  }

  destroyed(object: object): void {
    // The user may have registered the entity a second time, so the id that has gone may not be its own.
    if (this.keeps(object) && !this.#internals.isAlive(stateOf(object).eid)) storeOf(object)?.release(object);
  }

  capture(): StoreCopy[] {
    return Array.from(this.stores, (store) => store.capture());
  }

  reset(copies: StoreCopy[] | undefined): void {
    if (copies) {
      this.#restore(copies);
    } else {
      const idOfObject = this.#internals.objectIdFinder();
      for (const store of this.stores) store.keepRegistered(idOfObject);
    }
  }

  #restore(copies: StoreCopy[]): void {
    for (const store of this.stores) store.releaseAll();
    // An entity that is still in a store has moved to a manager of another world since the snapshot.
    const leftBehind: [World, number][] = [];
    for (const { entities } of copies) {
      for (const entity of entities) {
        const store = storeOf(entity);
        if (!store) continue;
        leftBehind.push([store.world, stateOf(entity).eid]);
        store.release(entity);
      }
    }
    for (const copy of copies) copy.restore();
    // This runs hooks, so it comes last.
    for (const [world, eid] of leftBehind) world.destroy(eid);
  }

  instancesOf(object: object): KeptInstance[] {
    return isClassEntity(object) ? (storeOf(object)?.instancesOf(object) ?? []) : [];
  }
}

// The storage that the manager and the scene share. Each entity is a registered object of a world, and its class
// components stay in JavaScript.
//
// An entity leaves only when the world says that it is gone. So it is all one whether the scene, a kernel, a cascade or a
// reset has destroyed it, and the user's hooks always find it whole.
import { checkOptions, ECS_CODES, EcsError, failure } from '../base/errors.js';
import { type KeptInstance, World } from '../core/internal.js';
import { type ClassEntity, type EntityState, stateOf, writeEid } from './class-entity.js';
import { type Class, checkClass } from './component-class.js';
import { listComponents } from './component-list.js';
import { Keeper, type KeptStore, type StoreCopy } from './keeper.js';
import { Roster } from './roster.js';

/** The last argument of `new Scene` and of `new EntityManager`. */
export interface WorldOption {
  /** The world to keep the entities in, which others may share. By default a new one is made. */
  world?: World;
}

function createWorld(call: string): World {
  try {
    return new World();
  } catch (error) {
    if (!(error instanceof EcsError) || error.code !== ECS_CODES.OUT_OF_MEMORY) throw error;
    // A World's own advice is about options that scenes and managers do not have.
    throw failure(
      'OUT_OF_MEMORY',
      `${call}: the engine refused another memory (Chromium allows about 125 worlds at once); pass { world } so that ` +
        'many share one, or drop those that you no longer use and every entity in them',
      { cause: error.cause },
    );
  }
}

export abstract class ClassStore<E extends ClassEntity> implements KeptStore {
  readonly world: World;
  readonly #keeper: Keeper;
  readonly #type: string;
  readonly #roster = new Roster<E>();

  /** `type` is the type string of its entities. */
  constructor(call: string, type: string, options: WorldOption) {
    checkOptions(call, options, ['world']);
    this.world = options.world === undefined ? createWorld(call) : options.world;
    this.#keeper = Keeper.of(call, this.world);
    this.#type = type;
  }

  /** Called once an entity has left. It must run none of the user's code. */
  protected abstract onLeft(entity: E): void;

  /** Copies what the subclass knows. The function that it returns is called once a restore has put the entities back. */
  protected abstract captureOwn(entities: readonly E[]): () => void;

  protected abstract describe(type: Class, component: object): KeptInstance;

  /** Whether the world has the entity under its `eid`, as it has one that a load has brought in. */
  isRegistered(entity: E): boolean {
    return entity.eid !== 0 && this.world.object(entity.eid) === entity;
  }

  /** For an entity that is in no store. It is registered, unless it is already. */
  insert(entity: E): void {
    this.admit(entity, this.isRegistered(entity) ? entity.eid : this.world.spawnObject(this.#type, entity));
  }

  /** For an entity that is in no store, and that the world already has under this id. */
  protected admit(entity: E, eid: number): void {
    const state = stateOf(entity);
    state.store = this;
    state.eid = eid;
    if (this.#roster.count === 0) this.#keeper.stores.add(this);
    this.#roster.add(entity);
  }

  /** Does nothing unless the entity is in this store. */
  remove(entity: E): void {
    const { store, eid } = stateOf(entity);
    if (store === this) this.world.destroy(eid);
  }

  /** Each must be in this store or in none. */
  removeMany(entities: readonly E[]): void {
    this.world.destroyMany(entities.map((entity) => stateOf(entity).eid));
  }

  /** In id order, disabled ones included. */
  all(): E[] {
    return this.#roster.all();
  }

  /** The entities that have all these classes and are not disabled, in id order. */
  with(call: string, types: readonly Class[]): E[] {
    for (const type of types) checkClass(call, type);
    const entities = this.#roster.with(types);
    if (!this.#keeper.hasDisabled) return entities;
    return entities.filter((entity) => !this.world.isDisabled(stateOf(entity).eid));
  }

  noteAdded({ slot }: EntityState, type: Class): void {
    this.#roster.noteAdded(slot, type);
  }

  noteRemoved({ slot }: EntityState, type: Class): void {
    this.#roster.noteRemoved(slot, type);
  }

  release(entity: E): void {
    this.#roster.delete(stateOf(entity).slot);
    if (this.#roster.count === 0) this.#keeper.stores.delete(this);
    this.#leave(entity);
  }

  releaseAll(): void {
    const entities = this.all();
    this.#roster.clear();
    this.#keeper.stores.delete(this);
    for (const entity of entities) this.#leave(entity);
  }

  #leave(entity: E): void {
    const state = stateOf(entity);
    if (entity.eid === state.eid) writeEid(entity, 0);
    state.store = undefined;
    state.eid = 0;
    this.onLeft(entity);
  }

  keepRegistered(idOfObject: (object: object) => number | undefined): void {
    for (const entity of this.all()) {
      const eid = idOfObject(entity);
      if (eid === undefined) this.release(entity);
      else stateOf(entity).eid = eid;
    }
  }

  capture(): StoreCopy {
    const entities = this.all();
    const eids = entities.map((entity) => stateOf(entity).eid);
    const lists = entities.map((entity) => stateOf(entity).components);
    const restoreOwn = this.captureOwn(entities);
    const restore = (): void => {
      for (let i = 0; i < entities.length; i++) {
        stateOf(entities[i]).components = lists[i];
        writeEid(entities[i], eids[i]);
        this.admit(entities[i], eids[i]);
      }
      restoreOwn();
    };
    return { entities, restore };
  }

  instancesOf(entity: E): KeptInstance[] {
    return listComponents(stateOf(entity).components).map(([type, component]) => this.describe(type, component));
  }
}

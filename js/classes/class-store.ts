// The storage that the manager and the scene share. Component instances stay in JavaScript. A World has a tag for each
// class, and answers the queries.
import { ECS_CODES, EcsError, failure } from '../base/errors.js';
import type { MaybeId } from '../base/ids.js';
import { World } from '../core/internal.js';
import { defineComponent } from '../schema/component.js';
import type { ComponentSchema } from '../schema/types.js';
import { type Class, checkClass } from './component-class.js';

/** The tag for each class. Tags are named by a serial number, because a minifier may give two classes one name. */
const tags = new WeakMap<Class, ComponentSchema>();
let tagCount = 0;

function tagOf(type: Class): ComponentSchema {
  let tag = tags.get(type);
  if (!tag) {
    tag = defineComponent(`class ${tagCount++}`, {});
    tags.set(type, tag);
  }
  return tag;
}

/** The components of one manager or scene entity. While it is in a store, it is a registered object of that world. */
export class ComponentSet<Entity> {
  readonly byClass = new Map<Class, object>();
  /** Null while it is in no store. */
  world: World | null = null;
  /** Its id in `world`. The world writes this, as it does on every registered object. */
  eid = 0;

  constructor(readonly entity: Entity) {}

  /** Throws unless `type` is a class. */
  get<T>(call: string, type: Class<T>): T | undefined {
    checkClass(call, type);
    return this.byClass.get(type as Class) as T | undefined;
  }

  set(type: Class, component: object): void {
    this.world?.add(this.eid, tagOf(type));
    this.byClass.set(type, component);
  }

  delete(type: Class): void {
    if (this.byClass.delete(type)) this.world?.remove(this.eid, tagOf(type));
  }

  /** Does nothing if it is in no store. It keeps its components. */
  leaveStore(): void {
    this.world?.destroy(this.eid);
    this.world = null;
  }
}

export class ClassStore<Entity> {
  readonly #world: World;

  constructor(call: string) {
    try {
      this.#world = new World({ maxComponents: Number.MAX_SAFE_INTEGER });
    } catch (error) {
      if (!(error instanceof EcsError) || error.code !== ECS_CODES.OUT_OF_MEMORY) throw error;
      // A World's own advice is about options and methods that scenes and managers do not have.
      throw failure(
        'OUT_OF_MEMORY',
        `${call}: the engine refused another memory (Chromium allows about 125 scenes, managers and worlds at once); ` +
          "drop those that you no longer use and every entity in them, or import 'entity-wasm/fallback'",
        { cause: error.cause },
      );
    }
  }

  contains(components: ComponentSet<Entity>): boolean {
    return components.world === this.#world;
  }

  /** The set must be in no store. */
  insert(components: ComponentSet<Entity>): void {
    this.#world.spawnObject('', components, ...Array.from(components.byClass.keys(), tagOf));
    components.world = this.#world;
  }

  find(id: MaybeId): Entity | null {
    return this.#world.object<ComponentSet<Entity>>(id)?.entity ?? null;
  }

  /** The entities that have all these classes, in the order in which they were inserted. */
  with(call: string, types: readonly Class[]): Entity[] {
    for (const type of types) checkClass(call, type);
    return Array.from(this.#world.query(...types.map(tagOf)).ids(), (id) => this.find(id) as Entity);
  }
}

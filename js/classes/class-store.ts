// What the two class layers share: components that are class instances, with membership kept in a World.
import { ECS_CODES, type EcsError, expected, failure, isObject, warnDropped } from '../base/errors.js';
import type { MaybeId } from '../base/ids.js';
import { World } from '../core/world/world.js';
import { defineComponent } from '../schema/component.js';
import type { ComponentSchema } from '../schema/types.js';

/** The class of a component. */
// biome-ignore lint/suspicious/noExplicitAny: a constructor with any parameters
export type Class<T = object> = abstract new (...args: any[]) => T;

/** Each class has a tag. Its name is a serial number, because a minifier may give two classes one name. */
const tags = new WeakMap<Class, ComponentSchema>();
let tagCount = 0;

function tagOf(type: Class): ComponentSchema {
  const tag = tags.get(type) ?? defineComponent(`class ${tagCount++}`, {});
  tags.set(type, tag);
  return tag;
}

export function checkClass(call: string, type: unknown): void {
  if (typeof type !== 'function') throw expected(call, 'a component class', type);
}

export function classOf(call: string, component: unknown): Class {
  const type = isObject(component) && Object.getPrototypeOf(component)?.constructor;
  if (typeof type !== 'function') throw expected(call, 'an instance of a component class', component);
  return type;
}

/** One entity's components. It can be outside any store. */
export class ComponentSet<Owner> {
  readonly owner: Owner;
  readonly byClass = new Map<Class, object>();
  world: World | null = null;
  /** Its id in `world`, which writes it. */
  eid = 0;

  constructor(owner: Owner) {
    this.owner = owner;
  }

  /** `extra` is an argument that the call does not take. */
  get<T>(call: string, type: Class<T>, extra: unknown): T | undefined {
    warnDropped(call, extra);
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

  /** It keeps its components. */
  leaveStore(): void {
    this.world?.destroy(this.eid);
    this.world = null;
  }
}

export class ClassStore<Owner> {
  readonly #world: World;

  constructor(call: string) {
    try {
      this.#world = new World({ maxComponents: Number.MAX_SAFE_INTEGER });
    } catch (error) {
      const { code, cause } = error as EcsError;
      if (code !== ECS_CODES.OUT_OF_MEMORY) throw error;
      // A World's own advice is about options and methods that scenes and managers do not have.
      throw failure(
        'OUT_OF_MEMORY',
        `${call}: the engine refused another memory (Chromium allows about 125 scenes, managers and worlds at once); ` +
          "drop those that are done and every entity still in them, or import 'entity-wasm/fallback'",
        { cause },
      );
    }
  }

  contains(components: ComponentSet<Owner>): boolean {
    return components.world === this.#world;
  }

  /** The set must be in no store. */
  insert(components: ComponentSet<Owner>): void {
    this.#world.spawnObject('', components, ...Array.from(components.byClass.keys(), tagOf));
    components.world = this.#world;
  }

  find(id: MaybeId): Owner | null {
    return this.#world.object<ComponentSet<Owner>>(id)?.owner ?? null;
  }

  /** In the order of joining. */
  with(call: string, types: readonly Class[]): Owner[] {
    for (const type of types) checkClass(call, type);
    return Array.from(this.#world.query(...types.map(tagOf)).ids(), (id) => this.find(id) as Owner);
  }
}

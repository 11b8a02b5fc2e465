import { checkArguments, checkOneId, ONE_EACH } from '../base/arguments.js';
import { brandOpaque } from '../base/brand.js';
import { checkInteger, expected, failure, invalid } from '../base/errors.js';
import { Disabled, layoutOf } from './component.js';
import type { Layout } from './layout.js';
import type { ComponentSchema } from './types.js';

// The class sets these two functions, since they need its private fields and must not be public methods.

/** Drops the latest registrations, to undo a call that was refused after making them. */
export let truncateRegistry: (registry: ComponentRegistry, count: number) => void;

/** Gives a registered name to another definition. The `aliases` of that one count as registered too. */
export let reassignName: (registry: ComponentRegistry, schema: ComponentSchema, aliases: ComponentSchema[]) => void;

/** The remedy for two components that have one name. */
const REDEFINE = 'rename one of them, or after a hot reload pass the new definition to redefine()';

export function nameConflict(name: string): Error {
  return failure('COMPONENT_NAME_CONFLICT', `another component is already named "${name}"; ${REDEFINE}`);
}

/** Leaves out Disabled and repeats. Throws if two different components have one name. */
export function layoutsByName(call: string, layouts: readonly Layout[]): Map<string, Layout> {
  const byName = new Map<string, Layout>();
  for (const layout of layouts) {
    const { name, schema } = layout;
    if (schema === Disabled) continue;
    if (byName.has(name) && byName.get(name) !== layout) {
      const problem = `two different components are named "${name}"`;
      throw failure('COMPONENT_NAME_CONFLICT', `${call}: ${problem}; list only the one in use, ${REDEFINE}`);
    }
    byName.set(name, layout);
  }
  return byName;
}

/** In the order of registration. */
export function registeredLayouts(registry: ComponentRegistry): Layout[] {
  return registry.schemas().map((schema) => layoutOf('schemas', schema));
}

/** Numbers the components of one world from 0. Ids differ from run to run, so store names. */
export class ComponentRegistry {
  readonly #maxComponents: number;
  readonly #schemas: ComponentSchema[] = [];
  readonly #idsByName = new Map<string, number>();
  readonly #aliasesByName = new Map<string, ComponentSchema[]>();

  static {
    truncateRegistry = (registry, count): void => {
      for (const schema of registry.#schemas.splice(count)) registry.#idsByName.delete(schema.name);
    };
    reassignName = (registry, schema, aliases): void => {
      registry.#schemas[registry.#idsByName.get(schema.name) as number] = schema;
      registry.#aliasesByName.set(schema.name, aliases);
    };
  }

  /** @throws `INVALID_ARGUMENT` unless `maxComponents` is a positive integer. */
  constructor(maxComponents = 256) {
    checkArguments('new ComponentRegistry', arguments, 1);
    checkInteger('maxComponents', maxComponents, 1, Infinity);
    this.#maxComponents = maxComponents;
  }

  /** The most components that can be registered. */
  get maxComponents(): number {
    return this.#maxComponents;
  }

  /** How many components are registered. */
  get count(): number {
    return this.#schemas.length;
  }

  /**
   * The component's id, which is new the first time and the same ever after.
   * @throws `COMPONENT_NAME_CONFLICT`, `COMPONENT_LIMIT_REACHED`, and `INVALID_ARGUMENT` for {@link Disabled}.
   */
  register(schema: ComponentSchema): number {
    checkArguments('register', arguments, 1, ONE_EACH);
    const { name } = layoutOf('register', schema);
    if (schema === Disabled)
      throw invalid('register: Disabled is built into every world and takes no id; use it without registering it');
    if (this.has(schema)) return this.getId(schema);
    if (this.#idsByName.has(name)) throw nameConflict(name);
    if (this.count >= this.#maxComponents) {
      throw failure(
        'COMPONENT_LIMIT_REACHED',
        `there is no room to register "${name}", since the limit is ${this.count} components; raise maxComponents`,
      );
    }
    const id = this.#schemas.length;
    this.#schemas.push(schema);
    this.#idsByName.set(name, id);
    return id;
  }

  /** @throws `COMPONENT_NOT_REGISTERED` */
  getId(schema: ComponentSchema): number {
    checkArguments('getId', arguments, 1, ONE_EACH);
    const { name } = layoutOf('getId', schema);
    if (this.has(schema)) return this.#idsByName.get(name) as number;
    throw failure('COMPONENT_NOT_REGISTERED', `getId: "${name}" is not registered; call register() first`);
  }

  /** The component with this id, if any. */
  getSchema(id: number): ComponentSchema | undefined {
    checkArguments('getSchema', arguments, 1, ONE_EACH);
    checkOneId('getSchema', id);
    return typeof id === 'number' ? this.#schemas[id] : undefined;
  }

  /** The component with this name, if any. */
  getSchemaByName(name: string): ComponentSchema | undefined {
    checkArguments('getSchemaByName', arguments, 1, ONE_EACH);
    if (name != null && typeof name !== 'string') throw expected('getSchemaByName', 'a name', name);
    const id = this.#idsByName.get(name);
    return id === undefined ? undefined : this.#schemas[id];
  }

  /**
   * Whether this very component is registered, not just one with its name. After `redefine`, so is an old one with the
   * same fields.
   */
  has(schema: ComponentSchema): boolean {
    checkArguments('has', arguments, 1, ONE_EACH);
    if (schema == null) return false;
    const { name } = layoutOf('has', schema);
    if (this.getSchemaByName(name) === schema) return true;
    return this.#aliasesByName.get(name)?.includes(schema) ?? false;
  }

  /** A copy of the list, in the order of registration. */
  schemas(): readonly ComponentSchema[] {
    checkArguments('schemas', arguments, 0);
    return this.#schemas.slice();
  }
}

brandOpaque(ComponentRegistry, 'a ComponentRegistry');

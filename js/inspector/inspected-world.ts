import { type Internals, internalsOf, type World } from '../core/internal.js';
import { Disabled, layoutOf } from '../schema/component.js';
import type { Layout } from '../schema/layout.js';
import { shorten } from './format.js';
import { ownValue, preview } from './safe-values.js';
import { Scanner } from './scanner.js';

/** Identifies a component, even across `redefine`. It tells the built-in Disabled from a user's of that name. */
export function componentKey({ schema, name }: Layout): string {
  return schema === Disabled ? name : `component ${name}`;
}

/** What the panel asks. It keeps only ids and names, and asks again for all else, so a reset cannot break it. */
export class InspectedWorld {
  readonly internals: Internals;
  readonly scanner: Scanner;

  constructor(readonly world: World) {
    this.internals = internalsOf('inspect', world);
    this.scanner = new Scanner(this.internals);
  }

  /** The first few children, in their order. */
  childrenOf(id: number, limit: number): number[] {
    return [...this.internals.childrenOf(id, limit)];
  }

  /** Every component that an entity can have. */
  layouts(): Layout[] {
    return [...this.world.components.schemas(), Disabled].map((schema) => layoutOf('inspect', schema));
  }

  /** The id of the entity that this is the registered object of, if its `eid` is right. */
  idOfObject(object: object): number | undefined {
    const id = ownValue(object, 'eid') as number;
    return this.world.object(id) === object ? id : undefined;
  }

  /** The id, and for an entity that holds an object, its type and any `name`. */
  titleOf(id: number): string {
    const type = this.internals.typeOf(id);
    if (type === undefined) return `#${id}`;
    const title = `#${id} ${shorten(type)}`;
    try {
      const name = ownValue(this.world.object(id) as object, 'name');
      return typeof name === 'string' ? `${title} ${preview(name)}` : title;
    } catch {
      // The object is a Proxy that has been revoked, or whose trap throws.
      return title;
    }
  }
}

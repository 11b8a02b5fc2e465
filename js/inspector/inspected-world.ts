import { typeOf } from '../core/store/objects.js';
import type { Store } from '../core/store/store.js';
import { storeOf, type World } from '../core/world/world.js';
import { Disabled, layoutOf } from '../schema/component.js';
import type { Layout } from '../schema/layout.js';
import { ownValue, preview, shorten } from './safe-values.js';
import { Scanner } from './scanner.js';

/** Tells a component from any other, even the built-in tag from a user's "Disabled", and survives `redefine`. */
export const componentKey = ({ schema, name }: Layout): string => (schema === Disabled ? name : `component ${name}`);

export const formatCount = (count: number): string => count.toLocaleString('en-US');

/** The world under inspection. The panel keeps ids and names, and asks again for all else, so a reset cannot break it. */
export class InspectedWorld {
  readonly store: Store;
  readonly scanner: Scanner;

  constructor(readonly world: World) {
    this.store = storeOf('inspect', world);
    this.scanner = new Scanner(this.store);
  }

  /** Every component that an entity can have. */
  layouts(): Layout[] {
    return [...this.world.components.schemas(), Disabled].map((schema) => layoutOf('inspect', schema));
  }

  /** The entity that an object says it belongs to, if that is true. */
  idOfObject(object: object): number | undefined {
    const id = ownValue(object, 'eid') as number;
    return this.world.object(id) === object ? id : undefined;
  }

  /** The id, and for an entity that holds an object, its type and any `name`. */
  titleOf(id: number): string {
    const type = typeOf(this.store, id);
    if (!type) return `#${id}`;
    const title = `#${id} ${shorten(type.name)}`;
    try {
      const name = ownValue(this.world.object(id) as object, 'name');
      return typeof name === 'string' ? `${title} ${preview(name)}` : title;
    } catch {
      // The object is a Proxy that has been revoked, or whose trap throws.
      return title;
    }
  }
}

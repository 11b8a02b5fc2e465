import { Reserved } from '../../wasm/abi.js';
import { Disabled, layoutOf } from '../schema/component.js';
import { isId } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { type ComponentRegistry, truncateRegistry } from '../schema/registry.js';
import type { Core } from '../wasm/core.js';
import { Handles } from './handles.js';
import { Hooks } from './hooks.js';

/** Everything that a world is, and the questions that need no more than a lookup. */
export class Store {
  readonly core: Core;
  readonly registry: ComponentRegistry;
  readonly handles = new Handles();
  readonly hooks = new Hooks();
  /** Changes whenever an existing entity may have lost a component or stopped matching a query. */
  version = 0;
  /** By layout index: the id that C knows a component by. Disabled is 0, so the others are one up. */
  readonly #componentIds: (number | undefined)[] = [];

  constructor(core: Core, registry: ComponentRegistry) {
    this.core = core;
    this.registry = registry;
    this.#componentIds[layoutOf('World', Disabled).index] = Reserved.COMPONENT_DISABLED;
  }

  /** Never registers. An unknown component gets an id that no entity has. */
  componentId(layout: Layout): number {
    return (
      this.#componentIds[layout.index] ??
      (this.registry.has(layout.schema) ? this.#registerNew(layout) : Reserved.COMPONENT_UNKNOWN)
    );
  }

  register(layout: Layout): number {
    return this.#componentIds[layout.index] ?? this.#registerNew(layout);
  }

  #registerNew(layout: Layout): number {
    const id = this.registry.register(layout.schema) + 1;
    this.#componentIds[layout.index] = id;
    return id;
  }

  /** Undoes the registrations since there were `count`. */
  unregisterFrom(count: number): void {
    for (const schema of this.registry.schemas().slice(count)) {
      this.#componentIds[layoutOf('World', schema).index] = undefined;
    }
    truncateRegistry(this.registry, count);
  }

  /** 0 for anything that is not a live id. */
  slotOf(id: unknown): number {
    return isId(id) ? this.core.wasm.find(id) : 0;
  }

  /** 0 if the slot lacks the component. */
  columnsAt(slot: number, layout: Layout): number {
    return this.core.wasm.columnsAt(slot, this.componentId(layout));
  }

  has(id: unknown, layout: Layout): boolean {
    return this.columnsAt(this.slotOf(id), layout) !== 0;
  }

  /** Completes a destroy, given the slot that C freed. False for slot 0: there was no such entity. */
  released(slot: number): boolean {
    if (slot === 0) return false;
    this.handles.release(slot);
    this.version++;
    return true;
  }

  get lastId(): number {
    return this.core.wasm.lastId() >>> 0;
  }
}

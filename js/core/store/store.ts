import { Reserved, Status } from '../../../wasm/abi.js';
import { Disabled, layoutOf } from '../schema/component.js';
import { isId } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { type ComponentRegistry, truncateRegistry } from '../schema/registry.js';
import type { Core } from '../wasm/core.js';
import { Handles } from './handles.js';
import { Hooks } from './hooks.js';
import { ComponentRecord } from './record.js';
import { TypeTable } from './type-table.js';

/** Everything that a world is, and the questions that need no more than a lookup. */
export class Store {
  readonly handles = new Handles(this.core);
  readonly hooks = new Hooks();
  types = new TypeTable();
  /** By layout index. A question about a component makes no record. */
  readonly records: (ComponentRecord | undefined)[] = [];
  /** A component that was defined under another stamp must be defined again. */
  stamp = 0;
  /** The parts that stage.ts has handed to C, which a loop of like spawns or adds need not hand over again. */
  readonly staged = { count: -1, serials: [0], chores: 0, valuesAt: 0 };
  #recordCount: number = Reserved.COMPONENT_DISABLED;

  constructor(
    readonly core: Core,
    readonly registry: ComponentRegistry,
  ) {
    this.recordOf(layoutOf('World', Disabled));
  }

  recordOf(layout: Layout): ComponentRecord {
    this.records[layout.index] ??= new ComponentRecord(this, layout, this.#recordCount++);
    return this.records[layout.index] as ComponentRecord;
  }

  /** What C knows the component by. An unknown one gets a number that no entity has. */
  numberOf(layout: Layout): number {
    const record = this.records[layout.index];
    return record === undefined ? Reserved.COMPONENT_UNKNOWN : record.number;
  }

  /** Readies a component for a write. Whoever is then refused must call `unregisterFrom`. */
  define(call: string, layout: Layout): void {
    const record = this.recordOf(layout);
    if (record.definedIn === this.stamp) return;
    if (layout.schema !== Disabled) this.registry.register(layout.schema);
    const defined = record.define();
    // A definition can move the room for values.
    this.staged.count = -1;
    this.staged.valuesAt = this.core.valuesAddress() >>> 3;
    if (!defined) throw this.core.exhausted(call, Status.OUT_OF_MEMORY);
    record.definedIn = this.stamp;
  }

  /** Undoes the registrations since there were `count`. */
  unregisterFrom(count: number): void {
    if (this.registry.count === count) return;
    truncateRegistry(this.registry, count);
    this.forgetDefinitions();
  }

  /** Makes the next write of each component look again at whether it is registered, and whether C has it. */
  forgetDefinitions(): void {
    this.stamp++;
    this.staged.count = -1;
  }

  isAlive(id: unknown): id is number {
    return isId(id) && this.core.isAlive(id);
  }

  has(id: unknown, layout: Layout): boolean {
    return isId(id) && this.core.locate(id, this.numberOf(layout)) !== 0;
  }

  get count(): number {
    return this.core.count();
  }

  get objectCount(): number {
    return this.core.objectCount();
  }

  get lastId(): number {
    return this.core.lastId();
  }

  /** The id must not be below the present one. */
  set lastId(id: number) {
    this.core.skipTo(id);
  }

  stats(): { usedBytes: number; reservedBytes: number } {
    return { usedBytes: this.core.usedBytes(), reservedBytes: this.core.u8.length };
  }
}

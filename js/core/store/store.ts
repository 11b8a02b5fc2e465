import { ExchangeWord, Reserved } from '../../../wasm/abi.js';
import { warnOnce } from '../../base/errors.js';
import { isId } from '../../base/ids.js';
import { Disabled, layoutOf } from '../../schema/component.js';
import type { Layout } from '../../schema/layout.js';
import { type ComponentRegistry, REDEFINE, truncateRegistry } from '../../schema/registry.js';
import type { Core } from '../wasm/core.js';
import { Handles } from './handles.js';
import { Hooks } from './hooks.js';
import { ComponentRecord, replaced } from './record.js';
import { StagedParts } from './staged-parts.js';
import { TypeTable } from './type-table.js';

/** Everything that a world is, and the questions that need no more than a lookup. */
export class Store {
  readonly handles = new Handles(this.core);
  readonly hooks = new Hooks();
  /** By name, the components that have a ref that removes or destroys. A hook may define another, so the list is replaced. */
  linked: readonly ComponentRecord[] = [];
  /** Whether the shim has to take each step of a cascade, even with no hooks. src/core/destroy.h says why. */
  stepwise = false;
  types = new TypeTable();
  /** By layout index, the records that can be used without more ado. */
  readonly records: (ComponentRecord | undefined)[] = [];
  /** By name, every definition that a call has mentioned, with its record. Disabled is not among them. */
  readonly recordsByName = new Map<string, Map<Layout, ComponentRecord>>();
  /** For each loan that has to outlive a reset, the function that moves it out of wasm memory and gives it back. */
  readonly parkers = new Set<() => void>();
  /** How many times `redefine` has changed a component's fields. */
  generation = 0;
  /** How many loops that take a callback are running. */
  loops = 0;
  /** A component that was defined under another stamp must be defined again. */
  stamp = 0;
  readonly toSpawn: StagedParts = new StagedParts(this, ExchangeWord.TO_SPAWN);
  readonly toAdd: StagedParts = new StagedParts(this, ExchangeWord.TO_ADD);
  /** Where in `core.f64` both of them put values. */
  valuesAt = 0;
  /** How many times either has gone through some parts. */
  passes = 0;
  nextNumber: number = Reserved.COMPONENT_DISABLED + 1;

  constructor(
    readonly core: Core,
    readonly registry: ComponentRegistry,
  ) {
    const disabled = new ComponentRecord(this, layoutOf('World', Disabled));
    disabled.number = Reserved.COMPONENT_DISABLED;
    this.records[disabled.layout.index] = disabled;
  }

  /** The definition's record, which is made if this is its first mention. Throws if it has been replaced. */
  getOrCreateRecord(layout: Layout): ComponentRecord {
    const ready = this.records[layout.index];
    if (ready) return ready;
    const sameName = this.recordsByName.get(layout.name) ?? new Map<Layout, ComponentRecord>();
    const record = sameName.get(layout) ?? new ComponentRecord(this, layout);
    if (record.replaced) throw replaced(layout);
    this.recordsByName.set(layout.name, sameName.set(layout, record));
    return record;
  }

  /** As `getOrCreateRecord`, and warns if nothing can have the component because another has its name. */
  recordOf(layout: Layout): ComponentRecord {
    const record = this.records[layout.index];
    return record === undefined ? this.checkNameConflict(layout) : record;
  }

  private checkNameConflict(layout: Layout): ComponentRecord {
    const record = this.getOrCreateRecord(layout);
    const { name, schema } = layout;
    if ((this.registry.getSchemaByName(name) ?? schema) === schema) this.records[layout.index] = record;
    else warnOnce(`"${name}" is defined twice, so nothing matches; ${REDEFINE}`);
    return record;
  }

  /** What C knows the component by. One that has never been written has a number that no entity has. */
  numberOf(layout: Layout): number {
    return this.recordOf(layout).number;
  }

  /** Readies a component for a write. Whoever is then refused must call `unregisterFrom`. */
  define(call: string, layout: Layout): void {
    const record = this.getOrCreateRecord(layout);
    if (record.definedIn === this.stamp) return;
    if (layout.schema !== Disabled) {
      this.registry.register(layout.schema);
      for (const [{ index }, other] of this.recordsByName.get(layout.name) ?? []) {
        this.records[index] = other === record ? record : undefined;
      }
    }
    const defined = record.define();
    // A definition can move the room for values.
    this.unstage();
    this.valuesAt = this.core.valuesAddress() >>> 3;
    this.core.granted(call, defined);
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
    this.unstage();
  }

  /** Makes the next spawn and the next add hand over their parts again. */
  unstage(): void {
    this.toSpawn.count = -1;
    this.toAdd.count = -1;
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

  /** Differs once an entity may have begun or stopped matching a query, or a component has been redefined. */
  get revision(): string {
    return [this.core.version, this.lastId, this.stamp].join();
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

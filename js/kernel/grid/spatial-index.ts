// The life of one grid's index in C: making it from the caller's body, and knowing when it is stale.
import { Kind } from '../../../wasm/abi.js';
import { expected, failure, invalid } from '../../core/errors.js';
import { isPlainObject } from '../../core/schema/data.js';
import type { Layout } from '../../core/schema/layout.js';
import type { Filter } from '../../core/schema/terms.js';
import type { Store } from '../../core/store/store.js';
import { positionOf } from '../body/near.js';
import { Node } from '../body/node.js';
import { asNumber } from '../body/operand.js';
import type { Searched } from '../body/recording.js';
import type { Value } from '../graph/value.js';
import { Routine } from '../run/routine.js';
import { System } from '../system.js';
import { GridMachine } from './machine.js';

/** The four numbers that grid_enrol asks for, from what the body returned. */
function ballOf(returned: unknown): { values: Value[]; dimensions: number } {
  if (!isPlainObject(returned)) throw expected('grid', 'the body to return { at } or { at, radius }', returned);
  const { at, radius = 0, ...others } = returned;
  for (const key in others) throw expected('grid', 'the body to return only at and radius', key);
  const { position, dimensions } = positionOf('grid: at', at);
  const size = asNumber(Node.read(radius)).value.as(Kind.F32);
  // This is 0 if they are all finite, and otherwise NaN.
  const zero = position.map((number) => number.mul(0)).reduce((sum, term) => sum.add(term));
  const values = [...position, size.unless(size.greater(0).not(), 0).add(zero)];
  return { values, dimensions };
}

export class SpatialIndex implements Searched {
  readonly store: Store;
  readonly layouts: readonly Layout[];
  readonly dimensions: number;
  readonly machine: GridMachine;
  address = 0;
  count = 0;
  private readonly system: System;
  private readonly routine: Routine;
  private capacity = 0;
  /** The store's at the last update. In any other, the allocation is gone. */
  private epoch = -1;
  /** The core's, when the index last knew which of its members match. */
  private version = 0;
  private disposed = false;

  constructor(
    query: unknown,
    private readonly cell: number,
    body: (...fields: unknown[]) => unknown,
  ) {
    this.system = new System('grid', query, {});
    this.store = this.system.machine.store;
    this.layouts = this.system.filter.bare;
    this.machine = new GridMachine(this.store);
    const { recording, results } = this.system.record((_: unknown, ...fields: unknown[]) => body(...fields), ballOf);
    this.dimensions = results.dimensions;
    this.routine = new Routine(this.machine, recording, { tuple: { values: results.values, bytesEach: 4 } });
  }

  /** The address of its allocation, or 0. */
  private get held(): number {
    return this.epoch === this.store.hooks.epoch ? this.address : 0;
  }

  checkOpen(call: string): void {
    if (this.disposed) throw invalid(`${call}: the grid has been disposed; make a new one`);
  }

  /** It must not have been disposed. If it throws, the index is as it was. */
  update(): void {
    const { machine, routine, held } = this;
    const count = this.system.select(undefined);
    const roomy = count + (count >>> 2) + 64;
    const fits = held !== 0 && count <= this.capacity && this.capacity <= 4 * roomy;
    const address = fits ? held : machine.allocate(roomy, this.cell);
    try {
      routine.begin('update', count);
    } catch (error) {
      if (!fits) machine.free(address);
      throw error;
    }
    machine.enrol(address, routine.address, count);
    routine.resume();
    machine.build(address, count);
    if (!fits) {
      machine.free(held);
      this.capacity = roomy;
    }
    this.address = address;
    this.count = count;
    this.epoch = this.store.hooks.epoch;
    this.version = machine.core.version;
  }

  /** Throws unless it can be searched. Returns its filter if members may have stopped matching that. */
  open(call: string): Filter | undefined {
    this.checkOpen(call);
    if (this.held !== 0) return this.version === this.machine.core.version ? undefined : this.system.filter;
    const why =
      this.address === 0 ? 'the grid has not been updated yet' : 'the world was reset since the grid was updated';
    throw failure('GRID_STALE', `${call}: ${why}; call its update() first`);
  }

  prepare(call: string): void {
    const filter = this.open(call);
    if (filter) this.machine.sift(this.address, filter);
    this.version = this.machine.core.version;
  }

  dispose(): void {
    if (!this.disposed) this.machine.free(this.held);
    this.disposed = true;
  }
}

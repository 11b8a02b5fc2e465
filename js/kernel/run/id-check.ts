// Refusing to pack an id into an array that would turn it into another.
import { Op } from '../../../wasm/abi.js';
import { invalid } from '../../base/errors.js';
import type { Recording } from '../body/recording.js';
import type { Value } from '../graph/value.js';
import type { IdList } from './id-list.js';
import { Runner } from './runner.js';

/** By class of array, the id up to which it holds them all. The other classes hold any id. */
const HIGHEST_ID: Readonly<Record<string, number>> = {
  Int8Array: 2 ** 7 - 1,
  Uint8Array: 2 ** 8 - 1,
  Uint8ClampedArray: 2 ** 8 - 1,
  Float16Array: 2 ** 11,
  Int16Array: 2 ** 15 - 1,
  Uint16Array: 2 ** 16 - 1,
  Float32Array: 2 ** 24,
  Int32Array: 2 ** 31 - 1,
};

/** A run before the pack's own, which finds the highest id that it would write. Most worlds never need it. */
export class IdCheck {
  readonly #recording: Recording;
  readonly #highest: Value;
  #runner: Runner | undefined;

  /** `ids` are those of the tuple, as numbers. They count only where `where` holds. */
  constructor(recording: Recording, ids: readonly Value[], where: Value | undefined) {
    this.#recording = recording;
    const highest = ids.reduce((most, id) => most.apply(Op.MAX, id));
    this.#highest = where ? highest.like(0).unless(where, highest) : highest;
  }

  /** Throws unless an array of this class holds every id of a call with these inputs and this list. */
  run(arrayName: string, inputs: Float64Array, list: IdList | undefined): void {
    const limit = HIGHEST_ID[arrayName];
    if (limit === undefined || this.#recording.world.lastId <= limit) return;
    const highest = this.#findHighest(inputs, list);
    if (highest <= limit) return;
    throw invalid(
      `pack: this ${arrayName} holds ids only up to ${limit}, so it cannot hold ${highest}; pack the ids into a Uint32Array or a Float64Array`,
    );
  }

  #findHighest(inputs: Float64Array, list: IdList | undefined): number {
    const effect = { op: Op.HIGHEST, operand: this.#highest, immediate: { total: 0 } };
    this.#runner ??= new Runner(this.#recording, [effect], 'pack', []);
    const runner = this.#runner;
    runner.inputs.set(inputs);
    const run = runner.start(list);
    try {
      runner.runAllJobs(run);
      return runner.total(run, 0);
    } finally {
      runner.end();
    }
  }
}

import { JobWord, Op, RunWord, ValueType } from '../../../wasm/abi.js';
import { invalid } from '../../base/errors.js';
import type { Recording } from '../body/recording.js';
import type { Effect, Value } from '../graph/value.js';
import type { IdList } from './id-list.js';
import { ID_BATCH, Runner } from './runner.js';

type FloatType = ValueType.F32 | ValueType.F64;
type Floats = Float32Array | Float64Array;

interface Destination {
  readonly length: number;
  set(array: ArrayLike<number>, offset?: number): void;
}

/** The effects that write these values as each entity's tuple. */
export const tupleEffects = (tuple: readonly Value[], type: FloatType): Effect[] =>
  tuple.map((value, tupleItem) => ({ op: Op.PACK, operand: value.as(type), immediate: { tupleItem } }));

/** Runs a program that writes tuples of one type of float, and copies each job's tuples to the caller's array. */
export class TupleWriter {
  readonly runner: Runner;
  readonly #tupleLength: number;
  readonly #Floats: typeof Float32Array | typeof Float64Array;
  /** By length, views of the start of the output. A new view for each copy would be garbage. */
  readonly #views = new Map<number, Floats>();
  #viewedMemory: Uint8Array | undefined;
  #viewedAddress = 0;

  constructor(recording: Recording, tuple: readonly Value[], type: FloatType) {
    this.runner = new Runner(recording, tupleEffects(tuple, type));
    this.#tupleLength = tuple.length;
    this.#Floats = type === ValueType.F32 ? Float32Array : Float64Array;
  }

  /** Returns how many entities it has written. */
  run(out: Destination, ids: IdList | undefined): number {
    const { runner } = this;
    const run = runner.start(ids);
    try {
      const count = runner.entityCount(run);
      const needed = count * this.#tupleLength;
      if (out.length < needed) {
        throw invalid(
          `pack: ${count} entities need an array of length ${needed}, but this one has ${out.length}; pass a longer one`,
        );
      }
      if (count === 0) return 0;
      if (!ids) this.#runJobs(run, out, 0);
      for (let start = 0, written = 0; ids && start < ids.length; start += ID_BATCH) {
        if (runner.followIds(run, ids, start)) written = this.#runJobs(run, out, written);
      }
      return count;
    } finally {
      runner.end();
    }
  }

  /** Runs the job that is ready and those that follow, writing to `out` from `start` on. Returns where that ends. */
  #runJobs(run: number, out: Destination, start: number): number {
    const { u8, u32 } = this.runner.world.memory;
    const job = (run >>> 2) + RunWord.JOB;
    const address = u32[job + JobWord.OUTPUT];
    if (this.#viewedMemory !== u8 || this.#viewedAddress !== address) this.#views.clear();
    this.#viewedMemory = u8;
    this.#viewedAddress = address;

    let end = start;
    for (let hasJob = true; hasJob; ) {
      hasJob = this.runner.runJob(run);
      const count = u32[(run >>> 2) + RunWord.TUPLE_COUNT];
      const length = count * this.#tupleLength;
      // A job that has filled the output before the run's end has the same length in every call.
      if (hasJob && count === u32[job + JobWord.OUTPUT_CAPACITY]) out.set(this.#view(length), end);
      else this.#copyInPowersOfTwo(out, end, length);
      end += length;
    }
    return end;
  }

  /** Copies the first `length` floats of the output. In pieces of these sizes, a few views serve for any length. */
  #copyInPowersOfTwo(out: Destination, start: number, length: number): void {
    const { u8 } = this.runner.world.memory;
    const address = this.#viewedAddress;
    const floatBytes = this.#Floats.BYTES_PER_ELEMENT;
    for (let left = length; left > 0; ) {
      const piece = 1 << (31 - Math.clz32(left));
      out.set(this.#view(piece), start + length - left);
      if (left > piece) u8.copyWithin(address, address + piece * floatBytes, address + left * floatBytes);
      left -= piece;
    }
  }

  #view(length: number): Floats {
    let view = this.#views.get(length);
    if (!view) {
      view = new this.#Floats(this.runner.world.memory.u8.buffer as ArrayBuffer, this.#viewedAddress, length);
      this.#views.set(length, view);
    }
    return view;
  }
}

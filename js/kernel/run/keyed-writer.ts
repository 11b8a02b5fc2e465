// Packing with `where` or `sortBy`. src/kernel/run/tuple_list.h describes the tuples and their keys.
import { JobWord, RunWord, ValueType } from '../../../wasm/abi.js';
import type { Recording } from '../body/recording.js';
import type { Effect, Value } from '../graph/value.js';
import type { IdList } from './id-list.js';
import { type Destination, type FloatType, floatBytes, OutputCopier } from './output-copier.js';
import { ID_BATCH, Runner } from './runner.js';
import { checkRoom, tupleEffects } from './tuple-writer.js';

/** Which entities are packed, and in what order. */
export interface Arrangement {
  readonly where: Value | undefined;
  readonly sortBy: Value | undefined;
}

/** It is an f64 among f64 values, and otherwise only where an f32 would round it. */
function keyOf({ graph }: Recording, { where, sortBy }: Arrangement, valueType: FloatType): Value {
  const given = sortBy ?? graph.constant(ValueType.F32, 0);
  const number = valueType === ValueType.F64 ? given.as(ValueType.F64) : (given.exactF32() ?? given);
  // Adding 0 turns -0 into 0.
  const key = number.add(0);
  return where ? key.like(-0).unless(where, key) : key;
}

function keyedEffects(key: Value, values: readonly Value[], type: FloatType): Effect[] {
  const keyLength = floatBytes(key.type as FloatType) / floatBytes(type);
  // Padding keeps the next key aligned.
  const padded = values.length % keyLength === 0 ? values : [...values, key.like(0)];
  return [...tupleEffects([key], key.type as FloatType), ...tupleEffects(padded, type, keyLength)];
}

/** As a TupleWriter, but C keeps all the tuples, and filters and sorts them before any is copied. */
export class KeyedWriter {
  readonly runner: Runner;
  readonly #tupleLength: number;
  readonly #keyBytes: number;
  readonly #valueBytes: number;
  readonly #isSorted: boolean;
  readonly #copier: OutputCopier;

  constructor(recording: Recording, tuple: readonly Value[], type: FloatType, arrangement: Arrangement) {
    const key = keyOf(recording, arrangement, type);
    this.runner = new Runner(recording, keyedEffects(key, tuple, type), 'pack', []);
    this.#tupleLength = tuple.length;
    this.#keyBytes = floatBytes(key.type as FloatType);
    this.#valueBytes = tuple.length * floatBytes(type);
    this.#isSorted = arrangement.sortBy !== undefined;
    this.#copier = new OutputCopier(recording.world, type);
  }

  /** Returns how many entities it has written. */
  run(out: Destination, ids: IdList | undefined): number {
    const { runner } = this;
    const { world, calls } = runner;
    const run = runner.start(ids);
    try {
      if (runner.entityCount(run) === 0) return 0;
      // Collecting sends the run's tuples elsewhere, and leaves this free for the way out.
      const output = world.memory.u32[(run >>> 2) + RunWord.JOB + JobWord.OUTPUT];
      const list = calls.collectTuples(world.storeAddress, run, this.#keyBytes, this.#valueBytes, this.#isSorted);
      if (list === 0) throw world.outOfMemory('pack');
      this.#runAll(run, this.#isSorted ? undefined : ids);
      const count = calls.arrangeTuples(list);
      checkRoom(out, count, this.#tupleLength);
      this.#copier.open(output);
      this.#copyAll(list, count, out);
      return count;
    } finally {
      runner.end();
    }
  }

  /** Runs the entities in the order of `ids`, or else in storage order. */
  #runAll(run: number, ids: IdList | undefined): void {
    const { runner } = this;
    if (!ids) runner.runAllJobs(run);
    for (let start = 0; ids && start < ids.length; start += ID_BATCH) {
      for (let hasJob = runner.followIds(run, ids, start); hasJob; ) hasJob = runner.runJob(run);
    }
  }

  #copyAll(list: number, count: number, out: Destination): void {
    const tupleLength = this.#tupleLength;
    for (let start = 0; start < count; ) {
      const taken = this.runner.calls.outputTuples(list, start);
      if (start + taken < count) this.#copier.copyFull(out, start * tupleLength, taken * tupleLength);
      else this.#copier.copyPart(out, start * tupleLength, taken * tupleLength);
      start += taken;
    }
  }
}

// What a kernel's body returns, and what each call then gives for it.
import { JobWord, Op, RunWord } from '../../wasm/abi.js';
import { isPlainObject, type PlainObject, setOwn } from '../base/data.js';
import { expected } from '../base/errors.js';
import { IfBranches } from './body/branch.js';
import { Node } from './body/node.js';
import { checkScope } from './body/recording.js';
import { Total } from './body/scalar.js';
import type { Effect } from './graph/value.js';
import { finishEffects, type MessageEffects, type PendingEffects } from './messages/effects.js';
import { IdList, sortedCopy } from './run/id-list.js';
import type { Runner } from './run/runner.js';

/** One list of ids, or one total. */
interface Result {
  readonly isList: boolean;
  /** Its number among the lists, or among the totals. */
  readonly number: number;
}

interface Property extends Result {
  readonly key: string;
}

export class Returned {
  readonly effects: Effect[] = [];
  listCount = 0;
  totalCount = 0;
  /** An object's properties, or the one result, or nothing. */
  shape: Property[] | Result | undefined;

  /** `key` is for the error. */
  add(given: unknown, key?: string): Result {
    if (given instanceof Total) {
      checkScope(given.scope);
      this.effects.push({ op: given.op, operand: given.value, immediate: { total: this.totalCount } });
      return { isList: false, number: this.totalCount++ };
    }
    const operand = given instanceof Node ? Node.read(given) : undefined;
    if (operand?.sort !== 'condition') {
      const wanted = `the body to return a condition or a total${key === undefined ? '' : ` as "${key}"`}`;
      throw expected('kernel', wanted, given, 'to get other values out, use pack()');
    }
    this.effects.push({ op: Op.PICK, operand: operand.value, immediate: { list: this.listCount } });
    return { isList: true, number: this.listCount++ };
  }
}

export function readReturned(given: unknown): Returned {
  const returned = new Returned();
  // An arrow function that is one If returns that.
  if (given === undefined || given instanceof IfBranches) return returned;
  returned.shape = isPlainObject(given)
    ? Object.entries(given).map(([key, value]) => ({ key, ...returned.add(value, key) }))
    : returned.add(given);
  return returned;
}

/** By list, the ids of a call that has several jobs. Runs cannot nest, so all kernels share them. */
const gathered: IdList[] = [];

/** Runs a kernel, and gives its results in the shape that its body returned. They are from before its commands. */
export class ResultCollector {
  readonly #runner: Runner;
  readonly #effects: MessageEffects | undefined;
  readonly #listCount: number;
  readonly #shape: Returned['shape'];

  constructor(runner: Runner, { listCount, shape }: Returned, effects: MessageEffects | undefined) {
    this.#runner = runner;
    this.#effects = effects;
    this.#listCount = listCount;
    this.#shape = shape;
    while (gathered.length < listCount) gathered.push(new IdList());
  }

  run(ids: IdList | undefined): unknown {
    const runner = this.#runner;
    if (this.#shape || this.#effects || runner.hasRecords) return this.#runAndCollect(ids);
    runner.runWithoutResults(ids);
    return undefined;
  }

  #runAndCollect(ids: IdList | undefined): unknown {
    const runner = this.#runner;
    this.#effects?.check();
    const run = runner.start(ids);
    let results: unknown;
    let pending: PendingEffects | undefined;
    try {
      const hasMoreJobs = runner.entityCount(run) > 0 && runner.runJob(run);
      if (hasMoreJobs) this.#runRemainingJobs(run);
      results = this.#results(run, hasMoreJobs);
      pending = this.#effects?.start(runner, run);
    } finally {
      runner.end();
    }
    if (pending) finishEffects(pending);
    return results;
  }

  /** Each job overwrites the last one's lists, so they are gathered. */
  #runRemainingJobs(run: number): void {
    for (let list = 0; list < this.#listCount; list++) gathered[list].length = 0;
    this.#gatherLists(run);
    for (let hasJob = true; hasJob; ) {
      hasJob = this.#runner.runJob(run);
      this.#gatherLists(run);
    }
  }

  #gatherLists(run: number): void {
    const { u32 } = this.#runner.world.memory;
    for (let list = 0; list < this.#listCount; list++) {
      gathered[list].append(u32, listAddress(u32, run, list), listLength(u32, run, list));
    }
  }

  #results(run: number, isGathered: boolean): unknown {
    const shape = this.#shape;
    if (!Array.isArray(shape)) return shape && this.#result(run, shape, isGathered);
    const object: PlainObject = {};
    for (const property of shape) setOwn(object, property.key, this.#result(run, property, isGathered));
    return object;
  }

  #result(run: number, { isList, number }: Result, isGathered: boolean): Uint32Array | number {
    if (!isList) return this.#runner.total(run, number);
    const { world, calls } = this.#runner;
    const { u32 } = world.memory;
    if (isGathered) return gathered[number].sorted(world, calls);
    return sortedCopy(world, calls, listAddress(u32, run, number), listLength(u32, run, number));
  }
}

function listAddress(memory: Uint32Array, run: number, list: number): number {
  const job = (run >>> 2) + RunWord.JOB;
  return memory[job + JobWord.OUTPUT] + 4 * list * memory[job + JobWord.OUTPUT_CAPACITY];
}

const listLength = (memory: Uint32Array, run: number, list: number): number =>
  memory[(memory[(run >>> 2) + RunWord.LIST_LENGTHS] >>> 2) + list];

// Calling a program. src/kernel/run/run.h describes a run and its jobs.
import { Backend, ProgramWord, RunWord } from '../../../wasm/abi.js';
import type { KernelCalls } from '../../../wasm/kernel.js';
import type { Internals } from '../../core/internal.js';
import type { PassedArrays, Recording } from '../body/recording.js';
import type { Channel } from '../body/records.js';
import type { Effect } from '../graph/value.js';
import { compileProgram, instantiateProgram, type RunSlices } from '../program/compile.js';
import { encodeProgram } from '../program/encode.js';
import { kernelModule } from '../program/module.js';
import { IdList } from './id-list.js';
import { CallImage } from './image.js';
import { KeptOrder } from './kept-order.js';
import { SharedRuns } from './shared-runs.js';

/** How many of a caller's ids cross into wasm at once. */
export const ID_BATCH = 1024;

/** One compiled program over one query. Between calls it holds none of the world's memory. */
export class Runner {
  readonly world: Internals;
  readonly calls: KernelCalls;
  /** Set the uniforms among these before `start`. */
  readonly inputs: Float64Array;
  /** Whether the program has deferred writes or messages. */
  readonly hasRecords: boolean;
  readonly #call: string;
  readonly #image: CallImage;
  readonly #backend: Backend;
  readonly #runSlices: RunSlices;
  /** Undefined in a world with no threads. */
  readonly #shared: SharedRuns | undefined;
  readonly #keptOrder: KeptOrder | undefined;
  readonly #arrays: PassedArrays | undefined;
  readonly #writesArrays: boolean;
  readonly #givenIds = new IdList();
  /** During a run, the addresses of its first scratch, and of the room there for ID_BATCH ids. */
  #scratch = 0;
  #idBatch = 0;
  #hasCopiedBack = false;

  /** `runCall` names the public call that runs it, for errors. `channels` is as for `encodeProgram`. */
  constructor(
    recording: Recording,
    effects: readonly Effect[],
    runCall = recording.call,
    channels?: readonly Channel[],
  ) {
    const { world, call } = recording;
    const program = compileProgram(world, call, encodeProgram(recording, effects, channels));
    this.world = world;
    this.calls = world.link(kernelModule);
    this.#call = runCall;
    const emitted = instantiateProgram(recording, program);
    this.#backend = emitted ? Backend.WASM : Backend.INTERPRETER;
    this.#runSlices = emitted?.runSlices ?? ((context): void => this.calls.interpretSlices(context));
    this.#shared = world.crew && new SharedRuns(world, this.calls, world.crew, emitted?.module ?? 'interpreter');
    this.#image = new CallImage(recording, program, !emitted);
    this.#keptOrder = program[ProgramWord.PARENTS_FIRST] ? new KeptOrder() : undefined;
    this.#arrays = recording.passedArrays;
    this.#writesArrays = channels?.includes('write') ?? true;
    this.hasRecords = program[ProgramWord.HAS_RECORDS] !== 0;
    this.inputs = this.#image.inputs;
  }

  /** A call's ids, which are good until its next call. This may run the caller's code, so it comes before `start`. */
  readIds(given: unknown): IdList | undefined {
    if (given === undefined) return undefined;
    this.#givenIds.read(this.#call, given);
    return this.#givenIds;
  }

  /**
   * Starts a run over the entities that match, or over those of them that are listed, and returns its address. It has a
   * job ready unless no entity runs. The caller must `end` it. If this throws, nothing has been written.
   */
  start(ids?: IdList): number {
    const { world, calls } = this;
    const image = this.#image;
    const { words } = image;
    image.bind(this.#call);
    const address = world.takeScratch(this.#call, 4 * (words.length + ID_BATCH));
    this.#scratch = address;
    this.#idBatch = address + 4 * words.length;
    try {
      this.#arrays?.copyIn(words, image.arraysAt >>> 2);
      world.memory.u32.set(words, address >>> 2);
      const run = calls.createRun(
        world.storeAddress,
        address,
        address + image.inputsAt,
        address + image.componentsAt,
        address + image.gridsAt,
        address + image.termsAt,
        ids ? this.#subsetOf(ids) : 0,
        this.#keptOrder?.offer(world, calls) ?? 0,
        this.#backend,
        address + image.arraysAt,
        this.#shared?.begin() ?? 0,
      );
      if (run === 0) throw world.outOfMemory(this.#call);
      this.#keptOrder?.keepFrom(world.memory.u32, run);
      return run;
    } catch (error) {
      this.end();
      throw error;
    }
  }

  #subsetOf(ids: IdList): number {
    const { world } = this;
    const subset = world.createSubset(this.#call);
    for (let start = 0; start < ids.length; start += ID_BATCH) {
      const count = ids.copyTo(world.memory.u32, this.#idBatch, start, ID_BATCH);
      world.includeInSubset(subset, this.#idBatch, count);
    }
    return subset;
  }

  entityCount(run: number): number {
    return this.world.memory.u32[(run >>> 2) + RunWord.ENTITY_COUNT];
  }

  /** One of the totals of a run whose jobs have all been run. */
  total(run: number, number: number): number {
    const { u32, f64 } = this.world.memory;
    return f64[(u32[(run >>> 2) + RunWord.TOTALS] >>> 3) + number];
  }

  /**
   * Makes the run go on with ID_BATCH of the ids that it was started with, from `start` on and in their order. It must
   * have some entity to run. Returns whether it has a job.
   */
  followIds(run: number, ids: IdList, start: number): boolean {
    const count = ids.copyTo(this.world.memory.u32, this.#idBatch, start, ID_BATCH);
    return this.calls.followIds(run, this.#idBatch, count);
  }

  /**
   * Runs the job that is ready, whose lists or tuples are then in the output. Returns whether there is another. After
   * the last, it throws if memory ran out for deferred writes or messages.
   */
  runJob(run: number): boolean {
    this.#runSlicesIn(run, this.#contextOf(run));
    const hasJob = this.calls.nextJob(run);
    if (this.hasRecords && !hasJob) this.#finishRecords(run);
    return hasJob;
  }

  /** For a run whose output is not read between its jobs. */
  runAllJobs(run: number): void {
    for (let hasJob = this.entityCount(run) > 0; hasJob; ) hasJob = this.runJob(run);
  }

  /**
   * A whole run of a program that only assigns its entities' own fields. JavaScript reads nothing of it, so C frees it
   * with its last job.
   */
  runWithoutResults(ids: IdList | undefined): void {
    const run = this.start(ids);
    const context = this.#contextOf(run);
    let isFreed = false;
    try {
      while (context !== 0 && !isFreed) {
        this.#runSlicesIn(run, context);
        isFreed = !this.calls.nextJobOrFree(this.world.storeAddress, run, this.#scratch);
      }
    } finally {
      if (!isFreed) this.end();
    }
  }

  /** 0 if no entity runs. */
  #contextOf(run: number): number {
    return this.world.memory.u32[(run >>> 2) + RunWord.CONTEXT];
  }

  #runSlicesIn(run: number, context: number): void {
    if (this.#shared) this.#shared.runJob(run, context, this.#runSlices);
    else this.#runSlices(context);
  }

  #finishRecords(run: number): void {
    const { world } = this;
    // A helper may have taken memory for them.
    if (this.#shared) world.refreshViews();
    if (world.memory.u32[(run >>> 2) + RunWord.HAS_LOST_RECORDS] !== 0) throw world.outOfMemory(this.#call);
    if (!this.#arrays || !this.#writesArrays) return;
    this.#arrays.copyBack();
    this.#hasCopiedBack = true;
  }

  /**
   * Frees the run, and all scratch that was taken after it. Written arrays then have their new values. Giving those to a
   * plain array may run the caller's code.
   */
  end(): void {
    this.world.freeScratch(this.#scratch);
    if (!this.#hasCopiedBack) return;
    this.#hasCopiedBack = false;
    this.#arrays?.updatePlain();
  }
}

// Running one program's jobs beside helpers (src/kernel/run/helpers.h), when that is worth it.
//
// What a call costs cannot be read from its program, since that depends on loops and crowds. So each call is timed, and
// decides for the next. No result depends on the answer.
import { HelpersWord, JobWord, RunWord } from '../../../wasm/abi.js';
import type { KernelCalls } from '../../../wasm/kernel.js';
import type { Crew, Internals, Work } from '../../core/internal.js';

/** Reading the clock would slow a very short call, so after one of those only one call in this many is timed. */
const UNTIMED_CALLS = 16;
/** A call is very short below this fraction of the shortest that is shared. */
const BRIEF_FRACTION = 1 / 32;

/** With a helper that need not be woken, a call is shared from this fraction of the usual time. */
const AWAKE_FRACTION = 1 / 8;

export class SharedRuns {
  readonly #world: Internals;
  readonly #calls: KernelCalls;
  readonly #crew: Crew;
  readonly #work: Work;
  /** Of the latest call that was timed: its jobs, and the milliseconds that one thread would have spent on them. */
  #jobs = 0;
  #time = 0;
  #untimedLeft = 0;

  constructor(world: Internals, calls: KernelCalls, crew: Crew, work: Work) {
    this.#world = world;
    this.#calls = calls;
    this.#crew = crew;
    this.#work = work;
  }

  /** For the start of a call: how many helpers to ask for. */
  begin(): number {
    if (this.#untimedLeft > 0 && --this.#untimedLeft > 0) return 0;
    const { call, job } = this.#crew.leastShared;
    const time = this.#time;
    if (this.#jobs > 0 && time < call * BRIEF_FRACTION) this.#untimedLeft = UNTIMED_CALLS;
    const isLong = time >= call || (time >= call * AWAKE_FRACTION && this.#crew.isAwake);
    const gains = isLong && time >= job * this.#jobs;
    this.#jobs = 0;
    this.#time = 0;
    return gains ? this.#crew.helperCount : 0;
  }

  /** Runs the job that is ready. `runSlices` does the caller's share. */
  runJob(run: number, context: number, runSlices: (context: number) => void): void {
    if (this.#untimedLeft > 0) {
      runSlices(context);
      return;
    }
    const isShared = this.#world.memory.u32[(run >>> 2) + RunWord.JOB + JobWord.IS_SHARED] !== 0;
    this.#jobs++;
    if (isShared) {
      this.#share(run, context, runSlices);
      return;
    }
    const start = performance.now();
    runSlices(context);
    this.#time += performance.now() - start;
  }

  /**
   * The caller's own pace stands for the job's. Counting the waking and the waiting would keep a short call shared for good.
   * But a caller that loses its core to a helper may find no slice left, and then the whole wait is all there is to go by.
   */
  #share(run: number, context: number, runSlices: (context: number) => void): void {
    const { u32 } = this.#world.memory;
    const helpers = (run >>> 2) + RunWord.HELPERS;
    const slices = u32[(run >>> 2) + RunWord.JOB + JobWord.SLICE_COUNT];
    const runBefore = this.#calls.slicesRun(context);
    const opened = performance.now();
    this.#crew.open(this.#work, run, u32[helpers + HelpersWord.STACKS], u32[helpers + HelpersWord.COUNT]);
    try {
      const start = performance.now();
      runSlices(context);
      const end = performance.now();
      const ownSlices = this.#calls.slicesRun(context) - runBefore;
      this.#time += ownSlices > 0 ? ((end - start) * slices) / ownSlices : end - opened;
    } finally {
      this.#calls.leaveJob(run, 0);
      this.#crew.close();
    }
  }
}

// What the core knows of threads. entity-wasm/threads supplies the rest, so a game that does not import it pays nothing.

/**
 * What helpers are to do: the parts of a Task (src/kernel/crew.h), or a run's slices, by the interpreter or an emitted
 * module.
 */
export type Work = 'task' | 'interpreter' | WebAssembly.Module;

/** The threads, as one world sees them. Its memory is shared. */
export interface Crew {
  /** How many threads there are besides the caller's. It is 0 once they have been stopped. */
  readonly helperCount: number;
  /** Whether a helper would join at once. */
  readonly isAwake: boolean;
  /** Work that takes less time than this is left to the caller, in milliseconds. */
  readonly leastShared: { readonly call: number; readonly job: number };
  /** One of the package's modules, in the form that links with a shared memory. */
  compile(base64: string): WebAssembly.Module;
  /** Lets the first few helpers join in the Task or the Run at an address. `close` must follow. */
  open(work: Work, address: number, stacks: number, helperCount: number): void;
  /** Waits for those that have joined, and gives their number. Throws if one has trapped. */
  close(): number;
}

export interface Threads {
  compile: Crew['compile'];
  crewFor(memory: WebAssembly.Memory): Crew;
  /** Is told when the engine refuses a world a shared memory that may grow to this size. */
  onMemoryRefused(maxBytes: number): void;
}

let running: Threads | undefined;

/** For the worlds that are made from now on. */
export function supplyThreads(threads: Threads | undefined): void {
  running = threads;
}

export const runningThreads = (): Threads | undefined => running;

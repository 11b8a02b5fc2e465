import { CrewLimit } from '../../wasm/abi.js';
import { KERNEL_BASE64 } from '../../wasm/kernel-base64.js';
import { checkArguments } from '../base/arguments.js';
import { checkInteger, checkOptions, expected, invalid } from '../base/errors.js';
import { findHost, type Host, isWorkerUrl } from './host.js';
import { Pool, startFailure } from './pool.js';
import { compileShared } from './shared-module.js';

/** The options of {@link startThreads}. */
export interface ThreadOptions {
  /** How many threads run a call, with the caller's among them: from 1 to 32. The default is the machine's cores, and at most 8. */
  readonly count?: number;
  /**
   * Where a page finds `entity-wasm/worker.js`, for a policy that blocks workers from a Blob. Under Trusted Types it must be a
   * `TrustedScriptURL`. Node has no use for it.
   */
  readonly workerUrl?: string | URL | object;
}

/** What {@link startThreads} gives. */
export interface Threads {
  /** How many threads run a call, with the caller's among them. It is 1 where there can be no others, and after `stop`. */
  readonly count: number;
  /**
   * Why there are no other threads, and the remedy. It is `null` if nothing stood in the way. It is also set later, with
   * `count` unchanged, if the engine refuses a new world a shared memory, or if workers that must be replaced cannot start.
   */
  readonly reason: string | null;
  /** Ends the workers. The worlds go on, on one thread. */
  stop(): Promise<void>;
}

const MOST_BY_DEFAULT = 8;

/** Set from a start until its stop, or until it is known that there are no workers to stop. */
let latest: Promise<Threads> | undefined;

function alone(reason: string | null): Threads {
  latest = undefined;
  return Object.freeze({ count: 1, reason, stop: async (): Promise<void> => undefined });
}

function hasWasm(): boolean {
  try {
    compileShared(KERNEL_BASE64);
    return true;
  } catch {
    return false;
  }
}

function threadsOf(pool: Pool): Threads {
  let stopped: Promise<void> | undefined;
  return Object.freeze({
    get count(): number {
      return stopped ? 1 : pool.helperCount + 1;
    },
    get reason(): string | null {
      return stopped ? null : (pool.obstacle ?? null);
    },
    stop(): Promise<void> {
      if (!stopped) latest = undefined;
      stopped ??= pool.stop();
      return stopped;
    },
  });
}

const NO_WASM =
  "WebAssembly is missing or blocked, and the fallback has one thread; add 'wasm-unsafe-eval' to the script-src of the Content-Security-Policy";

async function startOn(host: Host, count: number | undefined): Promise<Threads> {
  if (count === 1) return alone(null);
  if (host.obstacle) return alone(host.obstacle);
  if (!hasWasm()) return alone(NO_WASM);
  const helperCount = (count ?? Math.min(host.cores, MOST_BY_DEFAULT)) - 1;
  if (helperCount < 1) return alone(null);
  let pool: Pool | undefined;
  try {
    pool = new Pool(host, helperCount);
    await pool.begin();
    return threadsOf(pool);
  } catch (error) {
    await pool?.stop();
    return alone(startFailure(host, error as Error));
  }
}

function start({ count, workerUrl }: ThreadOptions): Promise<Threads> {
  return findHost(workerUrl).then(
    (host) => startOn(host, count),
    ({ message }: Error) => alone(`Node's workers could not be loaded (${message}); run the game in Node 20 or later`),
  );
}

/**
 * Has every world that is made afterwards run its kernels, packs, grid updates and pairs on several threads. Calls stay
 * synchronous, and give the same bits for any count. Where there can be no threads it still resolves, with a `count` of 1 and
 * a `reason`. While threads are running, a second call gives the same ones.
 * @throws `INVALID_ARGUMENT`, as a rejection, for a bad option, or for another `count` than those that are running have.
 */
export async function startThreads(options: ThreadOptions = {}): Promise<Threads> {
  checkArguments('startThreads', arguments, 1);
  checkOptions('startThreads', options, ['count', 'workerUrl']);
  const { count, workerUrl } = options;
  if (count !== undefined) checkInteger('startThreads: count', count, 1, CrewLimit.MOST_THREADS);
  if (workerUrl !== undefined && !isWorkerUrl(workerUrl)) {
    throw expected('startThreads', 'a string, a URL or a TrustedScriptURL for workerUrl', workerUrl);
  }
  if (!latest) {
    latest = start({ count, workerUrl });
    return latest;
  }
  const threads = await latest;
  // The call that came first may have asked for one thread, or have stopped its own since.
  if (threads.count === 1 && threads.reason === null) return startThreads(options);
  if (count === undefined || count === threads.count || threads.count === 1) return threads;
  throw invalid(`startThreads: ${threads.count} threads are running already; stop() those before you start ${count}`);
}

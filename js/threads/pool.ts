// The threads that worlds use, from a start to a stop.
import { KERNEL_BASE64 } from '../../wasm/kernel-base64.js';
import { type Crew, supplyThreads, type Work } from '../core/internal.js';
import type { Host } from './host.js';
import { compileShared } from './shared-module.js';
import { Team } from './team.js';

/** In milliseconds. A shorter call is over before a helper has woken, and a shorter job before one has fetched its data. Tests lower them. */
export const LEAST_SHARED = { call: 0.15, job: 0.01 };

/**
 * Helpers hold the memory of each world that they have worked on. An idle worker collects no garbage, so only its end is sure
 * to free one. A team is replaced when one of those worlds is dropped. That is known only in a later turn of the event loop, so
 * it is also replaced after this many new worlds. Those that an earlier team has served do not count, or a game that keeps more
 * than this would start workers in every frame.
 */
const MOST_NEW_WORLDS = 32;

/** A world from an earlier start uses whichever is running. */
let running: Pool | undefined;

export const startFailure = (host: Host, { message }: Error): string =>
  `a worker could not start (${message}); ${host.remedy}`;

const memoryRefusal = (maxBytes: number): string =>
  `the engine refused a world a shared memory of ${maxBytes} bytes, so that world has one thread; lower its maxMemory, or drop worlds that are done`;

export class Pool {
  readonly helperCount: number;
  readonly #host: Host;
  readonly #served = new WeakSet<WebAssembly.Memory>();
  #team: Team;
  #newWorlds = 0;
  #startFailure: string | undefined;
  #memoryRefusal: string | undefined;
  /** Resolves once every team that has been told to stop has ended. */
  #ended: Promise<void> = Promise.resolve();

  /** It serves no world until `begin`. */
  constructor(host: Host, helperCount: number) {
    this.helperCount = helperCount;
    this.#host = host;
    this.#team = this.#startTeam();
  }

  #startTeam(): Team {
    const team: Team = new Team(this.#host, this.helperCount, compileShared(KERNEL_BASE64), () => {
      if (running === this && this.#team === team) this.#replaceTeam();
    });
    return team;
  }

  #stopTeam(): void {
    this.#ended = Promise.all([this.#ended, this.#team.stop()]).then(() => undefined);
  }

  #replaceTeam(): void {
    this.#stopTeam();
    this.#newWorlds = 0;
    this.#startFailure = undefined;
    const team = this.#startTeam();
    this.#team = team;
    // The caller does the work of any helper that fails to start.
    team.started.catch((error: Error) => {
      if (this.#team === team) this.#startFailure = startFailure(this.#host, error);
    });
  }

  async begin(): Promise<void> {
    await this.#team.started;
    running = this;
    supplyThreads({
      compile: compileShared,
      crewFor: (memory) => new WorldCrew(memory),
      onMemoryRefused: (maxBytes) => {
        this.#memoryRefusal = memoryRefusal(maxBytes);
      },
    });
  }

  /** What has kept a world from its helpers since `begin`, and the remedy. */
  get obstacle(): string | undefined {
    return this.#startFailure ?? this.#memoryRefusal;
  }

  get isAwake(): boolean {
    return this.#team.isAwake;
  }

  teamFor(memory: WebAssembly.Memory): Team {
    if (!this.#served.has(memory)) {
      if (this.#newWorlds === MOST_NEW_WORLDS) this.#replaceTeam();
      this.#served.add(memory);
      this.#newWorlds++;
    }
    return this.#team;
  }

  stop(): Promise<void> {
    if (running === this) {
      running = undefined;
      supplyThreads(undefined);
    }
    this.#stopTeam();
    return this.#ended;
  }
}

class WorldCrew implements Crew {
  readonly leastShared = LEAST_SHARED;
  readonly compile = compileShared;
  readonly #memory: WebAssembly.Memory;
  /** From `open` to `close`. */
  #team: Team | undefined;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  get helperCount(): number {
    return running?.helperCount ?? 0;
  }

  get isAwake(): boolean {
    return running?.isAwake ?? false;
  }

  open(work: Work, address: number, stacks: number, helperCount: number): void {
    this.#team = running?.teamFor(this.#memory);
    this.#team?.open(this.#memory, work, address, stacks, helperCount);
  }

  close(): number {
    const team = this.#team;
    this.#team = undefined;
    return team?.close() ?? 0;
  }
}

import type { Snapshot } from 'entity-wasm';
import { world } from './components.js';
import { stage } from './stage.js';

const INTERVAL_SECONDS = 1 / 25;
const MOST_SNAPSHOTS = 250;
const BUDGET_BYTES = 300e6;

/** The recent past, for rewinding: up to ten seconds, or less when the world is large. */
export class History {
  readonly #past: Snapshot[] = [];
  #lastTime = -Infinity;

  get length(): number {
    return this.#past.length;
  }

  record(): void {
    const { time } = stage();
    if (Math.abs(time - this.#lastTime) < INTERVAL_SECONDS) return;
    this.#lastTime = time;
    const room = Math.min(MOST_SNAPSHOTS, BUDGET_BYTES / world.stats().usedBytes);
    let oldest: Snapshot | undefined;
    while (this.#past.length >= room) oldest = this.#past.shift();
    this.#past.push(world.snapshot(oldest));
  }

  stepBack(): void {
    const snapshot = this.#past.pop();
    if (snapshot) world.restore(snapshot);
  }

  forget(): void {
    this.#past.length = 0;
  }
}

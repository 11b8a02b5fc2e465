import type { Game, Moment } from './game.js';
import { stage } from './stage.js';

export const HISTORY_SECONDS = 10;
const INTERVAL_SECONDS = 1 / 25;
const BUDGET_BYTES = 300e6;

/** The recent past, for rewinding. A large world has fewer moments over the same time, most of them recent. */
export class History {
  readonly #game: Game;
  /** The oldest is first. */
  readonly #past: Moment[] = [];
  /** The game's time. A rewind takes it back smoothly, and shows the last moment before it. */
  #time = 0;

  constructor(game: Game) {
    this.#game = game;
  }

  /** How far back a rewind can go from here. */
  get secondsLeft(): number {
    return this.#past.length > 0 ? Math.max(0, stage().time - this.#past[0].time) : 0;
  }

  record(): void {
    const past = this.#past;
    this.#time = stage().time;
    // The inspector can set the clock back, or start the game again.
    if (this.#time < (past.at(-1)?.time ?? 0)) this.forget();
    if (this.#time - (past.at(-1)?.time ?? -Infinity) < INTERVAL_SECONDS) return;
    const reuse = this.#makeRoom();
    past.push(this.#game.capture(reuse));
  }

  /** Goes by time and not by frames, so that it is as fast on every screen. */
  rewind(seconds: number): void {
    if (this.secondsLeft === 0) return;
    const [game, past] = [this.#game, this.#past];
    this.#time -= seconds;
    while (past.length > 1 && past[past.length - 1].time > this.#time) past.pop();
    const moment = past[past.length - 1];
    if (moment.time === stage().time) return;
    const { paused } = game;
    game.restore(moment);
    if (paused) game.paused = true;
  }

  forget(): void {
    this.#past.length = 0;
  }

  /** Removes what is too old or does not fit, and returns one of those for its memory to be used again. */
  #makeRoom(): Moment | undefined {
    const past = this.#past;
    let removed: Moment | undefined;
    while (past.length > 1 && this.#time - past[1].time >= HISTORY_SECONDS) removed = past.shift();
    while (past.length > 2 && past.reduce((sum, { bytes }) => sum + bytes, 0) > BUDGET_BYTES) {
      [removed] = past.splice(this.#leastMissed(), 1);
    }
    return removed;
  }

  /** The index of the moment that would leave the smallest gap for its age. It is never the first or the last. */
  #leastMissed(): number {
    const past = this.#past;
    const cost = (i: number): number => (past[i + 1].time - past[i - 1].time) / (1 + this.#time - past[i].time);
    let best = 1;
    for (let i = 2; i < past.length - 1; i++) if (cost(i) < cost(best)) best = i;
    return best;
  }
}

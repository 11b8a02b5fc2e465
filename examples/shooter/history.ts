import type { Game, Moment } from './game.js';
import { stage } from './stage.js';

const INTERVAL_SECONDS = 1 / 25;
const LONGEST_SECONDS = 10;
const BUDGET_BYTES = 300e6;

/** The recent past, for rewinding: up to ten seconds, or less when the world is large. */
export class History {
  readonly #game: Game;
  /** The oldest is first. */
  readonly #past: Moment[] = [];
  /** The game's time. A rewind takes it back smoothly, and shows the last moment before it. */
  #time = 0;

  constructor(game: Game) {
    this.#game = game;
  }

  get canRewind(): boolean {
    return this.#past.length > 0 && this.#past[0].time < stage().time;
  }

  record(): void {
    const past = this.#past;
    this.#time = stage().time;
    // The inspector can set the clock back, or start the game again.
    if (this.#time < (past.at(-1)?.time ?? 0)) this.forget();
    if (this.#time - (past.at(-1)?.time ?? -Infinity) < INTERVAL_SECONDS) return;
    let oldest: Moment | undefined;
    while (this.#isFull()) oldest = past.shift();
    past.push(this.#game.capture(oldest));
  }

  /** Goes by time and not by frames, so that it is as fast on every screen. */
  rewind(seconds: number): void {
    if (!this.canRewind) return;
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

  #isFull(): boolean {
    const bytes = this.#past.reduce((sum, moment) => sum + moment.bytes, 0);
    return bytes > BUDGET_BYTES || this.#time - (this.#past.at(0)?.time ?? Infinity) > LONGEST_SECONDS;
  }
}

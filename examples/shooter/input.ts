// What the player is asking for, whether by key, mouse or finger.
import { type Controls, clamp } from './ship.js';

export type Action = 'left' | 'right' | 'up' | 'down' | 'missiles' | 'rewind';

/** A key's code or a pointer's id. An action lasts while any of them holds it. */
type Source = string | number;

const AUTOPILOT_AFTER_SECONDS = 10;

export class Input {
  /** Where a drag points. From -1 to 1 is the ship's range of speed. */
  drag = { x: 0, y: 0 };
  readonly #held = new Map<Source, Action>();
  /** Since the last frame, so that a tap between two frames counts. */
  readonly #pressed = new Set<Action>();
  #idleSeconds = Infinity;

  press(source: Source, action: Action): void {
    this.#held.set(source, action);
    this.#pressed.add(action);
  }

  release(source: Source): void {
    this.#held.delete(source);
  }

  releaseAll(): void {
    this.#held.clear();
    this.#pressed.clear();
    this.drag = { x: 0, y: 0 };
  }

  /** Call it once a frame, with the time played. `controls` is null while the player leaves the ship alone. */
  read(seconds: number): { controls: Controls | null; rewinding: boolean } {
    const actions = new Set([...this.#held.values(), ...this.#pressed]);
    this.#pressed.clear();
    const axis = (less: Action, more: Action): number => +actions.has(more) - +actions.has(less);
    const x = clamp(axis('left', 'right') + this.drag.x, -1, 1);
    const y = clamp(axis('up', 'down') + this.drag.y, -1, 1);
    const missiles = actions.has('missiles');
    this.#idleSeconds = x !== 0 || y !== 0 || missiles ? 0 : this.#idleSeconds + seconds;
    const controls = this.#idleSeconds < AUTOPILOT_AFTER_SECONDS ? { x, y, missiles } : null;
    return { controls, rewinding: actions.has('rewind') };
  }
}

// Records a game as its first state and the orders since, which is all that a replay needs.
import type { Snapshot } from 'entity-wasm';
import type { Point } from './map.js';
import type { Siege } from './simulation.js';

interface Given {
  ids: Uint32Array;
  point: Point | null;
}

export class History {
  /** How many frames have been played since the start, or have been replayed. */
  frame = 0;
  private start: Snapshot;
  /** By the frame that they came before. */
  private readonly orders = new Map<number, Given[]>();
  /** The game that waits while a replay runs. */
  private present: { state: Snapshot; frame: number } | null = null;

  constructor(private readonly game: Siege) {
    this.start = game.world.snapshot();
  }

  get isReplaying(): boolean {
    return this.present !== null;
  }

  /** How much of the replay has been shown, from 0 to 1. */
  get progress(): number {
    return this.frame / (this.present?.frame || 1);
  }

  /** Forgets all, and starts from the world as it is now. */
  restart(): void {
    this.frame = 0;
    this.start = this.game.world.snapshot();
    this.orders.clear();
    this.present = null;
  }

  order(ids: Uint32Array, point: Point | null): boolean {
    if (!this.game.order(ids, point)) return false;
    this.orders.set(this.frame, [...(this.orders.get(this.frame) ?? []), { ids, point }]);
    return true;
  }

  step(): void {
    this.game.step();
    this.frame++;
  }

  startReplay(): void {
    this.present = { state: this.game.world.snapshot(), frame: this.frame };
    this.game.world.restore(this.start);
    this.frame = 0;
  }

  /** Replays one frame. After the last it gives the checksums of the two endings. */
  stepReplay(): { played: string; replayed: string } | null {
    if (!this.present) return null;
    for (const { ids, point } of this.orders.get(this.frame) ?? []) this.game.order(ids, point);
    if (this.frame < this.present.frame) {
      this.step();
      return null;
    }
    return { played: this.present.state.checksum(), replayed: this.game.world.checksum() };
  }

  /** Goes back to the game as the player left it. */
  endReplay(): void {
    if (!this.present) return;
    this.game.world.restore(this.present.state);
    this.frame = this.present.frame;
    this.present = null;
  }
}

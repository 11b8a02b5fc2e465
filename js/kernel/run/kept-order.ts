import { KeptOrderWord } from '../../../wasm/abi.js';
import type { Store } from '../../core/store/store.js';

/** The parents-first order of a kernel's last call. C decides whether it still holds (src/kernel/order.h). */
export class KeptOrder {
  private words = new Uint32Array(KeptOrderWord.WORDS);
  private count = 0;
  private epoch = 0;

  constructor(private readonly store: Store) {}

  /** Puts it at the start of a run's scratch, which has this size, unless it cannot be of use. */
  offer(address: number, bytes: number, count: number): void {
    const { core, hooks } = this.store;
    const likely = count === this.count && hooks.epoch === this.epoch && this.words.byteLength <= bytes;
    if (likely) core.u32.set(this.words, address >>> 2);
    else core.u32[(address >>> 2) + KeptOrderWord.LENGTH] = 0;
  }

  /** For once the run has begun. */
  keep(address: number, count: number): void {
    const { core, hooks } = this.store;
    const { u32 } = core;
    const first = address >>> 2;
    if (u32[first + KeptOrderWord.REUSED]) return;
    const length = u32[first + KeptOrderWord.LENGTH];
    if (length > this.words.length || length < this.words.length / 2)
      this.words = new Uint32Array(length + (length >>> 2));
    for (let i = 0, { words } = this; i < length; i++) words[i] = u32[first + i];
    this.count = count;
    this.epoch = hooks.epoch;
  }
}

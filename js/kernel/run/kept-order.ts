import { KeptOrderWord, RunWord } from '../../../wasm/abi.js';
import type { KernelCalls } from '../../../wasm/kernel.js';
import type { Internals } from '../../core/internal.js';

/** The parents-first order of a kernel's last call, as bytes. C decides whether it still holds (src/kernel/run/order.h). */
export class KeptOrder {
  #words = new Uint32Array(0);

  /** Copies it to scratch, and returns its address. 0 if there is no order, or no room. */
  offer(world: Internals, calls: KernelCalls): number {
    if (this.#words.length === 0) return 0;
    const address = calls.allocScratchIfRoom(world.storeAddress, this.#words.byteLength);
    if (address !== 0) world.memory.u32.set(this.#words, address >>> 2);
    return address;
  }

  /** Keeps the order that a run has had to make, if any. */
  keepFrom(memory: Uint32Array, run: number): void {
    const first = memory[(run >>> 2) + RunWord.NEW_ORDER] >>> 2;
    if (first === 0) return;
    const length = memory[first + KeptOrderWord.BYTES] >>> 2;
    // It has room to spare, so that a hierarchy which changes in every frame makes no garbage.
    if (length > this.#words.length || length < this.#words.length / 2) {
      this.#words = new Uint32Array(length + (length >>> 2));
    }
    const words = this.#words;
    for (let i = 0; i < length; i++) words[i] = memory[first + i];
  }
}

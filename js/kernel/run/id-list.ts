import type { KernelCalls } from '../../../wasm/kernel.js';
import { checkList } from '../../base/errors.js';
import { isId } from '../../base/ids.js';
import type { Internals } from '../../core/internal.js';

/** A copy of the ids at an address, in ascending order. It may reorder them there. */
export function sortedCopy(world: Internals, calls: KernelCalls, address: number, count: number): Uint32Array {
  const isSorted = count < 2 || calls.sortIfRoom(world.storeAddress, address, count);
  const ids = world.memory.copyWords(address, count);
  // The engine's own sort is several times slower, but it needs no room in wasm.
  return isSorted ? ids : ids.sort();
}

/**
 * Ids on their way into wasm or out of it. They cross a batch at a time, so that a list of any length fits the reserve
 * of scratch. It keeps its room, and copies by loops and not through views, so a call makes no garbage.
 */
export class IdList {
  length = 0;
  #ids = new Uint32Array(0);

  #reserve(capacity: number): void {
    if (capacity <= this.#ids.length) return;
    const ids = new Uint32Array(Math.max(capacity, 2 * this.#ids.length));
    ids.set(this.#ids);
    this.#ids = ids;
  }

  /** Replaces the list with a caller's ids, or one id. Any other item becomes 0. This may run the caller's code. */
  read(call: string, given: unknown): void {
    if (typeof given === 'number') {
      this.#reserve(1);
      this.#ids[0] = isId(given) ? given : 0;
      this.length = 1;
      return;
    }
    if (!Array.isArray(given) && !(ArrayBuffer.isView(given) && 'length' in given)) {
      checkList(call, 'an id or a list of ids after the uniforms', given);
      this.read(call, Array.from(given as Iterable<unknown>));
      return;
    }
    const list = given as ArrayLike<unknown>;
    const { length } = list;
    this.#reserve(length);
    const ids = this.#ids;
    if (given instanceof Uint32Array) {
      ids.set(given);
    } else {
      for (let i = 0; i < length; i++) {
        const id = list[i];
        ids[i] = isId(id) ? id : 0;
      }
    }
    this.length = length;
  }

  /** Adds `count` ids from an address in wasm memory. */
  append(memory: Uint32Array, address: number, count: number): void {
    this.#reserve(this.length + count);
    const ids = this.#ids;
    const { length } = this;
    for (let i = 0, first = address >>> 2; i < count; i++) ids[length + i] = memory[first + i];
    this.length += count;
  }

  /** Copies up to `most` ids, from `start` on, to an address in wasm memory. Returns how many. */
  copyTo(memory: Uint32Array, address: number, start: number, most: number): number {
    const ids = this.#ids;
    const count = Math.min(this.length - start, most);
    for (let i = 0, first = address >>> 2; i < count; i++) memory[first + i] = ids[start + i];
    return count;
  }

  /** A copy in ascending order. */
  sorted(world: Internals, calls: KernelCalls): Uint32Array {
    const { length } = this;
    const address = length < 2 ? 0 : calls.allocScratchIfRoom(world.storeAddress, 4 * length);
    if (address === 0) return this.#ids.slice(0, length).sort();
    try {
      this.copyTo(world.memory.u32, address, 0, length);
      return sortedCopy(world, calls, address, length);
    } finally {
      world.freeScratch(address);
    }
  }
}

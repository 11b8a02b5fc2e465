// The storage order of src/core/storage_order.h, which saves and states carry.
import { OrderLimit, OrderResult, Status } from '../../../wasm/abi.js';
import { joinWords } from '../../base/words.js';
import type { Store } from './store.js';

/** It works in a full world. */
export function storageOrderOf({ core }: Store, call: string): Uint32Array {
  const pieces: Uint32Array[] = [];
  const room = core.takeScratch(call, 4 * OrderLimit.MOST_PIECE_WORDS);
  try {
    for (;;) {
      const count = core.writeStorageOrder(pieces.length, room);
      if (count === 0) break;
      pieces.push(core.copyWords(room, count));
    }
  } finally {
    core.freeScratch(room);
  }
  return joinWords(pieces);
}

/**
 * Gives an empty world the entities that the words list, with nothing on them, and its id counter. It returns false if
 * the words are malformed. After that, or after a throw, the world is good only to be replaced.
 */
export function spawnInStorageOrder({ core }: Store, call: string, words: Uint32Array, lastId: number): boolean {
  const address = core.takeScratch(call, words.byteLength);
  core.u32.set(words, address >>> 2);
  const result = core.readStorageOrder(address, words.length, lastId);
  core.freeScratch(address);
  if (result === OrderResult.OUT_OF_MEMORY) throw core.exhausted(call, Status.OUT_OF_MEMORY);
  return result === OrderResult.DONE;
}

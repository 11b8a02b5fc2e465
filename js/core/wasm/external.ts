// External buffers: room in a world's memory that belongs to a JavaScript object, such as a grid or a watcher.
//
// An owner may be dropped without being disposed. The engine tells of that only between tasks and after a collection,
// which wasm memory does not provoke. So the world does not wait: when the buffers come to much more than is known to be
// in use, it evicts those that have been unused longest, each to an array that only its owner refers to. An owner that
// is still there brings its buffer back at the next use. Any other array is ordinary garbage.

/** What the buffers need of a core. */
interface Heap {
  readonly u8: Uint8Array;
  readonly maxBytes: number;
  usedBytes(): number;
  allocExternal(bytes: number): number;
  freeExternal(address: number): void;
  orOutOfMemory(call: string, address: number): number;
}

/** What a reset of the world does to a buffer. */
export type OnReset = 'kept' | 'freed';

/** Buffers may always take this much, unless the world's limit is low. */
const LEAST_ALLOWANCE = 8 * 2 ** 20;
const NO_COPY = new Uint8Array(0);
const NO_BUFFERS: readonly ExternalBuffer[] = [];

/** The part of a buffer that the world refers to, and only while it is resident. It does not lead to the owner. */
class Contents {
  /** 0 unless it is resident. */
  address = 0;
  /** 0 if the buffer is empty. */
  bytes = 0;
  /** Holds it while it is evicted. The array is reused, so that a game that restores in every frame makes no garbage. */
  copy = NO_COPY;
  lastUse = 0;
  /** Whether it has been used after an eviction, which shows that its owner is no passing one. */
  hasReturned = false;

  constructor(readonly onReset: OnReset) {}
}

/** The buffers that are resident in one world's memory. */
export class ResidentBuffers {
  /** Their total size. */
  bytes = 0;
  /** Counts uses. */
  clock = 0;
  readonly #all = new Set<Contents>();
  /** The size of those that have returned. */
  #returnedBytes = 0;
  readonly #dropped = new FinalizationRegistry<Contents>((contents) => this.free(contents));

  constructor(readonly heap: Heap) {}

  /** Zeroed room. To find it, this may evict any buffer but the spared. */
  allocate(call: string, bytes: number, spared: readonly Contents[]): number {
    const { heap } = this;
    if (bytes > heap.maxBytes) return heap.orOutOfMemory(call, 0);
    const allowance = Math.min(Math.max(LEAST_ALLOWANCE, heap.usedBytes()), heap.maxBytes / 8);
    const budget = allowance + 2 * this.#returnedBytes;
    // Going well below the budget makes evictions rare, and so the sorting cheap.
    if (this.bytes > budget) this.#evictDownTo(budget - allowance / 4, spared);
    let address = heap.allocExternal(bytes);
    while (address === 0 && this.#evictDownTo(this.bytes - bytes, spared)) address = heap.allocExternal(bytes);
    return heap.orOutOfMemory(call, address);
  }

  /** Makes an allocation the buffer's contents, which must not be resident. */
  add(buffer: ExternalBuffer, contents: Contents, address: number, bytes: number): void {
    contents.address = address;
    contents.bytes = bytes;
    contents.lastUse = ++this.clock;
    this.#all.add(contents);
    this.#dropped.register(buffer, contents, contents);
    this.bytes += bytes;
    if (contents.hasReturned) this.#returnedBytes += bytes;
  }

  /** Gives back its room, if it has any. */
  free(contents: Contents): void {
    if (contents.address === 0) return;
    this.heap.freeExternal(contents.address);
    this.#forget(contents);
  }

  /** For before the state is overwritten. */
  evictKept(): void {
    if (this.bytes === 0) return;
    for (const contents of this.#all) if (contents.onReset === 'kept') this.#evict(contents);
  }

  /** For after a reset, which has freed the others. */
  forgetFreed(): void {
    if (this.bytes === 0) return;
    for (const contents of this.#all) {
      if (contents.onReset === 'kept') continue;
      this.#forget(contents);
      contents.bytes = 0;
    }
  }

  #forget(contents: Contents): void {
    contents.address = 0;
    this.#all.delete(contents);
    this.#dropped.unregister(contents);
    this.bytes -= contents.bytes;
    if (contents.hasReturned) this.#returnedBytes -= contents.bytes;
  }

  /** Returns whether it has evicted any. */
  #evictDownTo(bytes: number, spared: readonly Contents[]): boolean {
    const before = this.bytes;
    for (const contents of [...this.#all].sort((a, b) => a.lastUse - b.lastUse)) {
      if (this.bytes <= bytes) break;
      if (!spared.includes(contents)) this.#evict(contents);
    }
    return this.bytes < before;
  }

  #evict(contents: Contents): void {
    const { address, bytes, copy } = contents;
    if (copy.length < bytes || copy.length > 4 * bytes) contents.copy = new Uint8Array(bytes + (bytes >>> 2));
    contents.copy.set(this.heap.u8.subarray(address, address + bytes));
    this.free(contents);
  }
}

/**
 * One owner's buffer, which starts empty. Its address is good until a reset, or until `use` or `replace` is called on
 * another buffer of the world. So ask for it again in each public call, and after any code of the user's.
 */
export class ExternalBuffer {
  readonly #resident: ResidentBuffers;
  readonly #contents: Contents;

  constructor(resident: ResidentBuffers, onReset: OnReset) {
    this.#resident = resident;
    this.#contents = new Contents(onReset);
  }

  /**
   * Its address, or 0 if it is empty. An evicted buffer comes back with the same bytes, but perhaps at another address,
   * and throws if there is no room. The buffers that it is used `alongside` stay where they are.
   *
   * A reset does not reach a buffer while it is evicted, so the owner of a `freed` one must compare the reset counter.
   */
  use(call: string, alongside = NO_BUFFERS): number {
    const contents = this.#contents;
    if (contents.address === 0 && contents.bytes > 0) this.#bringBack(call, alongside);
    contents.lastUse = ++this.#resident.clock;
    return contents.address;
  }

  /**
   * Gives it new, zeroed contents, and returns their address. The old ones are freed after `fill`, which may read them
   * if it follows a `use`. If there is no room, it throws and is as it was.
   */
  replace(call: string, bytes: number, fill?: (address: number) => void): number {
    const resident = this.#resident;
    const contents = this.#contents;
    const address = resident.allocate(call, bytes, [contents]);
    try {
      fill?.(address);
    } finally {
      resident.free(contents);
      resident.add(this, contents, address, bytes);
    }
    return address;
  }

  /** Empties it, and gives back its memory at once. */
  free(): void {
    const contents = this.#contents;
    this.#resident.free(contents);
    contents.bytes = 0;
    contents.copy = NO_COPY;
  }

  #bringBack(call: string, alongside: readonly ExternalBuffer[]): void {
    const resident = this.#resident;
    const contents = this.#contents;
    const spared = alongside.map((buffer) => buffer.#contents);
    const address = resident.allocate(call, contents.bytes, spared);
    resident.heap.u8.set(contents.copy.subarray(0, contents.bytes), address);
    contents.hasReturned = true;
    resident.add(this, contents, address, contents.bytes);
  }
}

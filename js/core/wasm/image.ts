import { ExchangeWord } from '../../../wasm/abi.js';
import { failure } from '../../base/errors.js';
import type { Core } from './core.js';

/** A stretch of wasm memory and its copy. The views are kept, so that taking the same stretch again makes no garbage. */
interface Span {
  readonly start: number;
  readonly live: Uint8Array;
  readonly copy: Uint8Array;
}

/** A copy of all the state in a core's memory, and if asked of its external buffers too. */
export class MemoryImage {
  private readonly spans: Span[] = [];
  private bytes = new Uint8Array(0);
  /** The view of the whole memory that `spans` were made from. */
  private memory: Uint8Array | undefined;
  private withExternal = false;

  constructor(private readonly core: Core) {}

  /** On failure the image is as it was. */
  capture(call: string, withExternal: boolean): void {
    const { core } = this;
    // Whoever takes such a copy is about to reset, and putting it back must not revive what that evicts.
    if (withExternal) core.external.evictKept();
    const list = core.listSpans(withExternal);
    try {
      this.copySpans(call, list >>> 2, core.exchange[ExchangeWord.EXTRA]);
      this.withExternal = withExternal;
    } finally {
      core.freeScratch(list);
    }
  }

  /** From the word at `first` on, C has listed where each span starts and ends. */
  private copySpans(call: string, first: number, count: number): void {
    const { spans, bytes } = this;
    const { u8, u32 } = this.core;
    let total = 0;
    for (let i = 0; i < count; i++) total += u32[first + 2 * i + 1] - u32[first + 2 * i];
    if (total > bytes.length || total < bytes.length / 4) this.bytes = allocate(call, total + (total >>> 3));
    if (bytes !== this.bytes || this.memory !== u8) spans.length = 0;
    this.memory = u8;
    for (let i = 0, at = 0; i < count; i++) {
      const start = u32[first + 2 * i];
      const length = u32[first + 2 * i + 1] - start;
      if (spans[i]?.start !== start || spans[i].copy.byteOffset !== at || spans[i].copy.length !== length) {
        spans[i] = { start, live: u8.subarray(start, start + length), copy: this.bytes.subarray(at, at + length) };
      }
      spans[i].copy.set(spans[i].live);
      at += length;
    }
    spans.length = count;
  }

  /** Cannot fail: memory never shrinks, so there is still room for what it once held. Another core must be as large. */
  restore(core = this.core): void {
    core.external.evictKept();
    for (let i = 0; i < this.spans.length; i++) core.u8.set(this.spans[i].copy, this.spans[i].start);
    core.restored(this.withExternal);
  }
}

function allocate(call: string, bytes: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(bytes);
  } catch (cause) {
    const message = `${call}: the engine has no memory for a copy of the world; keep fewer snapshots, or reuse old ones`;
    throw failure('OUT_OF_MEMORY', message, { cause });
  }
}

import { ExchangeWord } from '../../../wasm/abi.js';
import { failure } from '../../base/errors.js';
import type { Core } from './core.js';

/** A copy of all the state in a core's memory. `withTools`, it also has the loans, and a restore keeps them. */
export class MemoryImage {
  /** Each span of wasm memory, and its place in `bytes`. The views are kept so that reuse makes no garbage. */
  private readonly spans: { start: number; live: Uint8Array; copy: Uint8Array }[] = [];
  private bytes = new Uint8Array(0);
  /** The view of the whole memory that `spans` were made from. */
  private memory: Uint8Array | undefined;

  constructor(private readonly core: Core) {}

  /** On failure the image is as it was. */
  capture(call: string, withTools: boolean): void {
    const { core, spans, bytes } = this;
    const count = core.listSpans(withTools);
    const total = core.exchange[ExchangeWord.EXTRA];
    if (total > bytes.length || total < bytes.length / 4) this.bytes = allocate(call, total + (total >>> 3));
    if (bytes !== this.bytes || this.memory !== core.u8) spans.length = 0;
    this.memory = core.u8;
    for (let i = 0, at = 0; i < count; at += spans[i++].copy.length) {
      const start = core.batch[2 * i];
      const length = core.batch[2 * i + 1];
      if (spans[i]?.start !== start || spans[i].copy.byteOffset !== at || spans[i].copy.length !== length) {
        spans[i] = { start, live: core.u8.subarray(start, start + length), copy: this.bytes.subarray(at, at + length) };
      }
      spans[i].copy.set(spans[i].live);
    }
    spans.length = count;
  }

  /** Cannot fail: memory never shrinks, so there is still room for what it once held. */
  restore(withTools: boolean): void {
    for (let i = 0; i < this.spans.length; i++) this.core.u8.set(this.spans[i].copy, this.spans[i].start);
    this.core.restored(withTools);
  }
}

function allocate(call: string, bytes: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(bytes);
  } catch (cause) {
    throw failure('OUT_OF_MEMORY', `${call}: no memory for a copy of the world; keep fewer snapshots`, { cause });
  }
}

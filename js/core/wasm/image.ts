import { ECS_CODES, EcsError } from '../errors.js';
import type { Core } from './core.js';

/** One span of wasm memory, and its place in the image. The views are kept so that reuse makes no garbage. */
interface Span {
  readonly start: number;
  readonly at: number;
  readonly live: Uint8Array;
  readonly copy: Uint8Array;
}

/** A copy of all the state in a core's memory. */
export class MemoryImage {
  readonly #core: Core;
  readonly #spans: Span[] = [];
  #bytes = new Uint8Array(0);
  #generation = 0;

  constructor(core: Core) {
    this.#core = core;
  }

  /** On failure the image is as it was. */
  capture(call: string): void {
    const core = this.#core;
    const { batch, u8, generation } = core;
    const count = core.listSpans();
    let total = 0;
    for (let i = 0; i < count; i++) total += (batch[2 * i + 1] - batch[2 * i]) | 0;
    const spans = this.#spans;
    if (total > this.#bytes.length || total < this.#bytes.length / 4) {
      this.#bytes = allocate(call, total + (total >>> 3));
      spans.length = 0;
    }
    if (generation !== this.#generation) spans.length = 0;
    this.#generation = generation;

    for (let i = 0, at = 0; i < count; i++) {
      const start = batch[2 * i];
      const length = (batch[2 * i + 1] - start) | 0;
      let span = spans[i];
      if (span === undefined || span.start !== start || span.at !== at || span.copy.length !== length) {
        span = { start, at, live: u8.subarray(start, start + length), copy: this.#bytes.subarray(at, at + length) };
        spans[i] = span;
      }
      span.copy.set(span.live);
      at += length;
    }
    spans.length = count;
  }

  /** Cannot fail: memory never shrinks, so there is still room for what it once held. */
  restore(): void {
    const core = this.#core;
    for (let i = 0; i < this.#spans.length; i++) core.u8.set(this.#spans[i].copy, this.#spans[i].start);
    core.restored();
  }
}

function allocate(call: string, bytes: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(bytes);
  } catch (cause) {
    const message = `${call}: no memory for a copy of the world; keep fewer snapshots`;
    throw new EcsError(ECS_CODES.OUT_OF_MEMORY, message, { cause });
  }
}

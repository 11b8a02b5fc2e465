// All the array uniforms of a body: how those of one call relate, and when each is copied.
import { ArrayArgumentWord } from '../../../wasm/abi.js';
import type { PlainObject } from '../../base/data.js';
import { invalid } from '../../base/errors.js';
import type { ExternalBuffer } from '../../core/internal.js';
import type { PassedArrays, Recording } from '../body/recording.js';
import { type ArrayDefault, ArrayUniform } from './array-uniform.js';

function overlap(a: unknown, b: unknown): boolean {
  if (!ArrayBuffer.isView(a) || !ArrayBuffer.isView(b) || a.buffer !== b.buffer) return false;
  return Math.max(a.byteOffset, b.byteOffset) < Math.min(a.byteOffset + a.byteLength, b.byteOffset + b.byteLength);
}

export class ArrayList implements PassedArrays {
  /** By uniform, its table's buffer. The grids' buffers follow. */
  readonly buffers: ExternalBuffer[];
  readonly #call: string;
  readonly #uniforms: ArrayUniform[];
  /** An empty buffer, for the uniforms that have no table. */
  readonly #noTable: ExternalBuffer;
  #isUpdatingPlain = false;

  /** The body must have been recorded, with a node for each default. */
  constructor({ world, call, arrays, grids }: Recording, defaults: readonly ArrayDefault[]) {
    this.#call = call;
    this.#uniforms = defaults.map((each, i) => new ArrayUniform(world, call, each, arrays[i]));
    this.#noTable = world.createBuffer('kept');
    this.buffers = [...defaults.map(() => this.#noTable), ...grids.map((grid) => grid.buffer)];
  }

  /** Takes the values of a call. This may run the caller's code. */
  take(values: PlainObject): void {
    if (this.#isUpdatingPlain) {
      throw invalid(
        `${this.#call}: an array that it was writing called it again, from a setter or a proxy; pass a typed array`,
      );
    }
    const uniforms = this.#uniforms;
    for (let i = 0; i < uniforms.length; i++) uniforms[i].take(values);
  }

  /** For when no more of the caller's code can run before the run. */
  check(): void {
    const uniforms = this.#uniforms;
    for (let i = 0; i < uniforms.length; i++) {
      uniforms[i].check();
      this.buffers[i] = uniforms[i].table?.buffer ?? this.#noTable;
      for (let k = 0; k < i; k++) this.#checkApart(uniforms[k], uniforms[i]);
    }
  }

  #checkApart(a: ArrayUniform, b: ArrayUniform): void {
    const mayConflict = a.isCopied && b.isCopied && (a.use.isWritten || b.use.isWritten);
    if (!mayConflict || a.array === b.array || !overlap(a.array, b.array)) return;
    throw invalid(
      `${this.#call}: the arrays of the uniforms ${a.name} and ${b.name} overlap, and the body writes one; pass the same array for both, or two that are apart`,
    );
  }

  copyIn(words: Uint32Array, first: number): void {
    const uniforms = this.#uniforms;
    // Tables come first, since making room for one may need the memory that a copy would take.
    for (let i = 0; i < uniforms.length; i++) uniforms[i].address = this.buffers[i].use(this.#call, this.buffers);
    for (let i = 0, at = first; i < uniforms.length; i++, at += ArrayArgumentWord.WORDS) {
      const uniform = uniforms[i];
      if (uniform.isCopied) this.#copyInOnce(uniform);
      words[at + ArrayArgumentWord.CELLS] = uniform.address;
      words[at + ArrayArgumentWord.LENGTH] = uniform.length;
    }
  }

  /** Uniforms that were given one array share one copy of it. */
  #copyInOnce(uniform: ArrayUniform): void {
    let i = 0;
    while (!this.#uniforms[i].isCopied || this.#uniforms[i].array !== uniform.array) i++;
    const owner = this.#uniforms[i];
    if (owner === uniform) {
      uniform.copyIn();
    } else if (owner.length === uniform.length) {
      uniform.address = owner.address;
    } else {
      throw invalid(
        `${this.#call}: the array of the uniforms ${owner.name} and ${uniform.name} changed its length while they were read; work out the uniforms before the call`,
      );
    }
  }

  copyBack(): void {
    const uniforms = this.#uniforms;
    for (let i = 0; i < uniforms.length; i++) {
      if (uniforms[i].isCopied && uniforms[i].use.isWritten) uniforms[i].copyBack();
    }
  }

  updatePlain(): void {
    const uniforms = this.#uniforms;
    this.#isUpdatingPlain = true;
    try {
      for (let i = 0; i < uniforms.length; i++) if (uniforms[i].use.isWritten) uniforms[i].updatePlain();
    } finally {
      this.#isUpdatingPlain = false;
    }
  }

  /** For when a call has ended. One that was refused from within `updatePlain` leaves the outer call's values alone. */
  release(): void {
    if (this.#isUpdatingPlain) return;
    for (let i = 0; i < this.#uniforms.length; i++) {
      this.#uniforms[i].release();
      this.buffers[i] = this.#noTable;
    }
  }
}

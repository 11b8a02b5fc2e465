import { ProgramWord } from '../../wasm/abi.js';
import { KERNEL, KernelCalls } from '../../wasm/kernel.js';
import type { Core } from '../core/wasm/core.js';
import { optionalModule } from '../core/wasm/optional.js';

const kernelCallsFor = optionalModule(KernelCalls, KERNEL);

/** The kernel interpreter, over one core's memory. */
export class Machine {
  readonly #core: Core;
  readonly #calls: KernelCalls;
  readonly #storeAddress: number;
  readonly #selectionAddress: number;

  constructor(core: Core) {
    this.#core = core;
    this.#calls = kernelCallsFor(core);
    this.#storeAddress = core.storeAddress();
    this.#selectionAddress = core.selectionAddress();
  }

  /** Runs a program over the selection, and returns how many entities it leaves selected. */
  run(header: Uint32Array, inputs: Float64Array, code: Uint32Array): number {
    const { batch, batchF64 } = this.#core;
    for (let i = 0; i < header.length; i++) batch[i] = header[i];
    for (let i = 0; i < inputs.length; i++) batchF64[ProgramWord.INPUTS / 2 + i] = inputs[i];
    batch.set(code, ProgramWord.CODE);
    return this.#calls.runKernel(this.#storeAddress, this.#selectionAddress, batch.byteOffset);
  }
}

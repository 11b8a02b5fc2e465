import { Area, Limit } from '../../wasm/abi.js';
import { KERNEL } from '../../wasm/kernel.js';
import type { Core } from './core.js';
import type { KernelExports } from './exports.js';
import { compileText } from './loader.js';

let compiled: WebAssembly.Module | undefined;
const machines = new WeakMap<Core, Machine>();

function link({ wasm, memory }: Core): KernelExports {
  // The fallback is one piece, with the interpreter in it.
  if ('runKernel' in wasm) return wasm as unknown as KernelExports;
  compiled ??= compileText(KERNEL);
  const env = { memory: memory as WebAssembly.Memory };
  return new WebAssembly.Instance(compiled, { env }).exports as unknown as KernelExports;
}

/** The kernel interpreter, over one core's memory. */
export class Machine {
  readonly #core: Core;
  readonly #wasm: KernelExports;
  readonly #storeAddress: number;
  readonly #programAddress: number;
  #generation = 0;
  #program = new Int32Array(0);
  #constants = new Float64Array(0);

  static of(core: Core): Machine {
    const machine = machines.get(core) ?? new Machine(core);
    machines.set(core, machine);
    return machine;
  }

  private constructor(core: Core) {
    this.#core = core;
    this.#wasm = link(core);
    this.#storeAddress = core.wasm.area(Area.STORE);
    this.#programAddress = core.wasm.area(Area.PROGRAM);
  }

  /** Runs a program over the selection, and returns how many entities it leaves selected. */
  run(program: Int32Array, inputs: Float64Array): number {
    const { generation, memory, wasm } = this.#core;
    if (this.#generation !== generation) {
      this.#generation = generation;
      this.#program = new Int32Array(memory.buffer, this.#programAddress);
      this.#constants = new Float64Array(memory.buffer, wasm.area(Area.CONSTANTS));
    }
    this.#program.set(program);
    for (let i = 0; i < inputs.length; i++) this.#constants[i * (Limit.CONSTANT_BYTES / 8)] = inputs[i];
    return this.#wasm.runKernel(this.#storeAddress, this.#programAddress, inputs.length);
  }
}

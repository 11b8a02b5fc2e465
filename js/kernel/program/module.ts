import { KernelCalls } from '../../../wasm/kernel.js';
import { KERNEL_BASE64 } from '../../../wasm/kernel-base64.js';
import { OptionalModule } from '../../core/internal.js';

/** src/kernel/: the compiler, runs and grids. */
export const kernelModule = new OptionalModule(KernelCalls, KERNEL_BASE64);

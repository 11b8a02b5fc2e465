import * as core from 'entity-wasm';
import * as kernels from 'entity-wasm/kernel';
import { testKernelsAgainstScalars } from '../support/kernels/arithmetic-tests.js';
import { testKernelsAgainstModel } from '../support/kernels/random-tests.js';
import { testReusedKernels } from '../support/kernels/reuse-tests.js';

testKernelsAgainstScalars({ ...core, ...kernels }, 250);
testKernelsAgainstModel({ ...core, ...kernels }, 400);
testReusedKernels({ ...core, ...kernels }, 20);

import * as core from 'entity-wasm';
import * as kernels from 'entity-wasm/kernel';
import { testKernelsAgainstModel } from '../support/kernels/random-tests.js';

testKernelsAgainstModel({ ...core, ...kernels }, 200);

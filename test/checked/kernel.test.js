import { api } from '../support/checked-build.js';
import { testKernelsAgainstScalars } from '../support/kernels/arithmetic-tests.js';
import { testKernelsAgainstModel } from '../support/kernels/random-tests.js';
import { testReusedKernels } from '../support/kernels/reuse-tests.js';

testKernelsAgainstScalars(api, 60);
testKernelsAgainstModel(api, 160);
testReusedKernels(api, 15);

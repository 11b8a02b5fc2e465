import { api } from '../support/checked-build.js';
import { testKernelsAgainstScalars } from '../support/kernel-tests.js';

testKernelsAgainstScalars(api, 60);

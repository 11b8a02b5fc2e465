import { api } from '../support/checked-build.js';
import { testGridsAgainstBruteForce } from '../support/grids/brute-force-tests.js';
import { testNearAgainstModel } from '../support/grids/model-tests.js';

testGridsAgainstBruteForce(api, 8);
testNearAgainstModel(api, 20);

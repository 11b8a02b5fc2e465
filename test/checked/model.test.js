import { api } from '../support/checked-build.js';
import { testAgainstModel } from '../support/model-tests.js';

testAgainstModel(api, 600, 32);
